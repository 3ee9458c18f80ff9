// Package platform is what differs between a desktop and a browser: the
// clipboard, where the user's files are kept, and whether the game is in view.
package platform

// maxPaste is far more than any edit box takes.
const maxPaste = 32 << 10

// Clipboard never makes a frame wait.
type Clipboard struct {
	// Pasted delivers text that the player has pasted.
	Pasted chan string
}

func (c Clipboard) deliver(text string) {
	select {
	case c.Pasted <- text[:min(len(text), maxPaste)]:
	default:
	}
}
