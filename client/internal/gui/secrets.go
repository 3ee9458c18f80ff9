package gui

import "slices"

// protectSecrets settles a frame whose order was guessed. If the focus is in a secret box
// at any point of the frame, all the text goes there. A wrong guess then spoils a
// password, and never shows part of one.
func (u *UI) protectSecrets(in *Input) {
	if u.active == nil {
		return
	}
	var text, keys []Stroke
	for _, stroke := range in.Strokes {
		if stroke.Text != "" {
			text = append(text, stroke)
		} else {
			keys = append(keys, stroke)
		}
	}
	s := u.active
	focus := s.focus
	if isSecret(focus) {
		in.Strokes = slices.Concat(text, keys)
		in.PressAfter = len(text)
		return
	}
	if in.Press && isSecret(u.hovered) {
		in.Strokes = slices.Concat(text, keys)
		in.PressAfter = 0
		return
	}
	for i, key := range keys {
		focus = s.neighbour(focus, focusStep(focus, key))
		if isSecret(focus) {
			in.Strokes = slices.Concat(keys[:i+1], text, keys[i+1:])
			in.PressAfter = len(in.Strokes)
			return
		}
	}
}

func isSecret(w widget) bool {
	d, ok := w.(*edit)
	return ok && d.secret
}
