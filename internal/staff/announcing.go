package staff

import "cmp"

// Announce shows a line to everyone who is playing.
func Announce(message string) Order {
	return order(Admin, nobody, `'Announced it'`, `announce(given[1])`, message)
}

// SetMOTD sets the message of the day, or with "" clears it.
func SetMOTD(message string) Order {
	const done = `CASE WHEN trim(given[1]) = '' THEN 'Cleared' ELSE 'Set' END || ' the message of the day'`
	return order(Admin, nobody, done, `set_motd(given[1])`, message)
}

// StartMaintenance closes the game to all but staff, after a countdown or, if the delay is "", at once.
func StartMaintenance(delay Span, reason string) Order {
	const done = `maintenance_notice(given[1]::interval, NULL)`
	return order(Admin, nobody, done, `start_maintenance(given[1]::interval, given[2])`, string(cmp.Or(delay, "0")), reason)
}

// EndMaintenance cancels the countdown, or opens the game again.
func EndMaintenance() Order {
	return order(Admin, nobody, `'The game is open'`, `end_maintenance()`)
}
