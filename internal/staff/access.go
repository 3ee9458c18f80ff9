package staff

import "strconv"

// SetRegistration says whether players can make accounts without an invite.
func SetRegistration(open bool) Order {
	const done = `'Registration is ' || CASE WHEN given[1]::boolean THEN 'open' ELSE 'closed' END`
	return order(Admin, nobody, done, `set_registration(given[1]::boolean)`, strconv.FormatBool(open))
}

// CreateInvite makes a code, which is all that its line says.
func CreateInvite(uses int64, note string, span Span) Order {
	const function = `create_invite(given[1]::integer, now() + nullif(given[3], '')::interval, given[2])`
	return order(Admin, nobody, `result`, function, strconv.FormatInt(uses, 10), note, string(span))
}

// RevokeInvite ends an invite.
func RevokeInvite(code string) Order {
	return order(Admin, nobody, `'Revoked ' || given[1]`, `revoke_invite(given[1])`, code)
}

// BanAddress keeps out an address or a network.
func BanAddress(address, reason string, span Span) Order {
	const done = `format('Banned %s, with %s playing,', given[1], result)`
	return lasting(Admin, nobody, done, `ban_address(given[1], given[2], until)`, address, reason, string(span))
}

// UnbanAddress ends the ban of an address or a network.
func UnbanAddress(address string) Order {
	return order(Admin, nobody, `'Unbanned ' || given[1]`, `unban_address(given[1])`, address)
}

// ReserveName keeps players from choosing a name.
func ReserveName(name string) Order {
	return order(Admin, nobody, `'Reserved ' || given[1]`, `reserve_name(given[1])`, name)
}

// ReleaseName lets players choose a name again.
func ReleaseName(name string) Order {
	return order(Admin, nobody, `'Released ' || given[1]`, `release_name(given[1])`, name)
}

// KeepChat says how long chat is kept.
func KeepChat(span Span) Order {
	return order(Admin, nobody, `'Chat is kept for ' || given[1]::interval`, `keep_chat(nullif(given[1], '')::interval)`, string(span))
}

// KeepVisits says how long visits are kept.
func KeepVisits(span Span) Order {
	return order(Admin, nobody, `'Visits are kept for ' || given[1]::interval`, `keep_visits(nullif(given[1], '')::interval)`, string(span))
}
