package art

// Limits of a game's sounds, which servers and clients both keep to.
const (
	MaxSounds       = 256
	MaxSoundSeconds = 10
	// These are samples a second.
	MinSoundRate = 4000
	MaxSoundRate = 192_000
)
