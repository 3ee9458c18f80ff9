//go:build !linux

package sound

// silenceDriver has nothing to do where the driver prints nothing.
func silenceDriver() {}
