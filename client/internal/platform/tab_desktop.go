//go:build !js

package platform

// ReadTab returns nil here: a window is never reloaded.
func ReadTab(string) []byte { return nil }

// WriteTab does nothing here.
func WriteTab(string, []byte) {}
