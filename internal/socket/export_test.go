package socket

// Polled reports whether a started socket is being polled.
func (s *Socket) Polled() bool { return s.pump == nil }
