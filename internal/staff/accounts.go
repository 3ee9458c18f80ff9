package staff

import "strconv"

// Kick disconnects an account.
func Kick(account, reason string) Order {
	return order(Moderator, theAccount, `'Kicked ' || given[1]`, `kick(given[1], given[2])`, account, reason)
}

// Mute stops an account chatting.
func Mute(account, reason string, span Span) Order {
	return lasting(Moderator, theAccount, `'Muted ' || given[1]`, `mute(given[1], until, given[2])`, account, reason, string(span))
}

// Unmute ends a mute.
func Unmute(account string) Order {
	return order(Moderator, theAccount, `'Unmuted ' || given[1]`, `unmute(given[1])`, account)
}

// Ban disconnects an account and keeps it out.
func Ban(account, reason string, span Span) Order {
	return lasting(Moderator, theAccount, `'Banned ' || given[1]`, `ban(given[1], given[2], until)`, account, reason, string(span))
}

// Unban ends a ban.
func Unban(account string) Order {
	return order(Moderator, theAccount, `'Unbanned ' || given[1]`, `unban(given[1])`, account)
}

const renamed = `format('Renamed %s to %s%s', given[1], given[2], CASE WHEN given[3]::boolean THEN ', and barred the old name' END)`

// RenameCharacter changes the name that others see.
func RenameCharacter(character, newName string, barOld bool) Order {
	const function = `rename_character(given[1], given[2], given[3]::boolean)`
	return order(Moderator, theCharacter, renamed, function, character, newName, strconv.FormatBool(barOld))
}

// RenameAccount changes the name that a player logs in with.
func RenameAccount(account, newName string, barOld bool) Order {
	const function = `rename_account(given[1], given[2], given[3]::boolean)`
	return order(Admin, theAccount, renamed, function, account, newName, strconv.FormatBool(barOld))
}

// CloseReport takes a report, by its number, off the queue.
func CloseReport(number int64, note string) Order {
	const function = `close_report(given[1]::bigint, nullif(given[2], ''))`
	return order(Moderator, theReported, `'Closed report ' || given[1]`, function, strconv.FormatInt(number, 10), note)
}

// SetRole gives an account a role, or with "" takes it away.
func SetRole(account string, role Role) Order {
	const done = `given[1] || coalesce(' now has the role of ' || nullif(given[2], ''), ' now has no role')`
	return order(Admin, theAccount, done, `set_role(given[1], nullif(given[2], ''))`, account, string(role))
}

// CreateAccount adds an account.
func CreateAccount(account, password string) Order {
	return order(Admin, nobody, `'Created ' || given[1]`, `create_account(given[1], given[2])`, account, password)
}

// SetPassword logs an account out everywhere.
func SetPassword(account, password string) Order {
	return order(Admin, theAccount, `'Set the password of ' || given[1]`, `set_password(given[1], given[2])`, account, password)
}

// DeleteAccount deletes an account and its characters.
func DeleteAccount(account string) Order {
	return order(Admin, theAccount, `'Deleted ' || given[1]`, `delete_account(given[1])`, account)
}
