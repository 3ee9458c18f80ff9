package sim

import "ridgeline/shared/building"

// MachinesOf returns the doors and cars as they really are.
func MachinesOf(s *Sim) *building.Machines { return s.operator.Machines }
