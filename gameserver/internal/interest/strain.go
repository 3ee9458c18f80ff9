package interest

// Strain is how much a scene gives up to save time. Those who are near a viewer and ahead of it are never affected.
type Strain uint8

// The strains. Each includes those before it.
const (
	// Unstrained is the usual service.
	Unstrained Strain = iota
	// Halved sends those who are far or behind half as often, and looks for those who are far off behind a wall only at scans.
	Halved
	// Quartered sends them a quarter as often.
	Quartered
	// Narrowed tells a client of only its nearest few.
	Narrowed
)

const (
	// maxTracked caps the work for one viewer in a crowd. The nearest are kept.
	maxTracked      = 600
	narrowedTracked = 120
)

// pacing is how often a character is sent, behind the viewer and ahead of it.
type pacing [2]struct{ everyTick, least float32 }

// SetStrain takes effect in the next tick.
func (s *Scene) SetStrain(strain Strain) {
	s.strain = strain
	share := 1 / float32(int(1)<<min(strain, Quartered))
	s.pacing = pacing{
		{everyTickBehind * share, leastGainBehind * share},
		{everyTickAhead * share, leastGainAhead * share},
	}
	s.mostTracked = maxTracked
	if strain == Narrowed {
		s.mostTracked = narrowedTracked
	}
}
