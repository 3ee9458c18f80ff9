package settings

// Logins is logins.toml: who last played, by login server. It is apart from the
// settings so that those can be shared. It never holds a password.
type Logins struct {
	Servers map[string]Login `toml:"servers"`
}

// Login is a name and, until its owner logs out, a session.
type Login struct {
	Name  string `toml:"name"`
	Token string `toml:"token,omitempty"`
	// Unencrypted says that the player has agreed to send their password to this server in clear.
	Unencrypted bool `toml:"unencrypted,omitempty"`
}
