package sound

import "github.com/ebitengine/purego"

// silenceDriver stops ALSA from printing a line for each device that it cannot open.
// oto is still told of the failures.
func silenceDriver() {
	alsa, err := purego.Dlopen("libasound.so.2", purego.RTLD_LAZY|purego.RTLD_GLOBAL)
	if err != nil {
		return
	}
	setHandler, err := purego.Dlsym(alsa, "snd_lib_error_set_handler")
	if err != nil {
		return
	}
	// The handler is a C function that ignores its arguments and does no work. One
	// written in Go could not take a variable number of them.
	doNothing, err := purego.Dlsym(alsa, "snd_asoundlib_version")
	if err != nil {
		return
	}
	purego.SyscallN(setHandler, doNothing)
}
