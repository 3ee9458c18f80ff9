package staff

// CreateResetLink makes a link to a new password. The site is the login server's address, with no slash at its end.
func CreateResetLink(account, site string) Order {
	return order(Admin, theAccount, `given[2] || result`, `create_reset_link(given[1])`, account, site)
}

// RemoveEmail forgets an account's email address.
func RemoveEmail(account string) Order {
	return order(Admin, theAccount, `'Removed any email address of ' || given[1]`, `remove_email(given[1])`, account)
}

// EraseAccount deletes an account, and takes its names and addresses out of every record.
func EraseAccount(account string) Order {
	return order(Admin, theAccount, `'Erased ' || given[1]`, `erase_account(given[1])`, account)
}
