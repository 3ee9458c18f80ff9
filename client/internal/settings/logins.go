package settings

import (
	"github.com/pelletier/go-toml/v2"

	"ridgeline/client/internal/platform"
)

const loginsName = "logins.toml"

// loginFile is logins.toml: who last played, by login server. It is apart from the
// settings so that those can be shared. It never holds a password.
type loginFile struct {
	Servers map[string]Login `toml:"servers"`
}

// Login is who plays on one login server.
type Login struct {
	Name string `toml:"name"`
	// Token is the session, until its owner logs out.
	Token string `toml:"token,omitempty"`
	// Unencrypted says that the player has agreed to send their password to this server in clear.
	Unencrypted bool `toml:"unencrypted,omitempty"`
	// Forget says that "Stay logged in" is not ticked.
	Forget bool `toml:"forget,omitempty"`
	// Character and Server are the IDs of those last played.
	Character int64 `toml:"character,omitempty"`
	Server    int64 `toml:"server,omitempty"`
	// Game and GameTitle are those of the game last played, or "" for laser tag.
	Game      string `toml:"game,omitempty"`
	GameTitle string `toml:"game_title,omitempty"`
}

// SharedLogin returns what logins.toml holds for a login server.
func SharedLogin(url string) (Login, error) {
	file, err := readLogins()
	return file.Servers[url], err
}

// LoadLogin returns who is to play: in a tab that was reloaded, whoever played there,
// and otherwise whoever logins.toml names.
func LoadLogin(url string) (Login, error) {
	shared, err := SharedLogin(url)
	var own Login
	if content := platform.ReadTab(url); content != nil && toml.Unmarshal(content, &own) == nil {
		return own, err
	}
	return shared, err
}

// SaveLogin remembers a login. The file holds one for each login server, so it may hold
// another window's session. That is left alone unless the token is the one to be replaced.
func SaveLogin(url string, login Login, replaced string) error {
	if content, err := toml.Marshal(login); err == nil {
		platform.WriteTab(url, content)
	}
	file, err := readLogins()
	if err != nil {
		return err
	}
	found := file.Servers[url]
	othersSession := found.Token != "" && found.Token != login.Token && found.Token != replaced
	if othersSession || found == login {
		return nil
	}
	file.Servers[url] = login
	return write(loginsName, file)
}

func readLogins() (loginFile, error) {
	file := loginFile{Servers: map[string]Login{}}
	if err := read(loginsName, &file); err != nil {
		return loginFile{}, broken(loginsName, err)
	}
	return file, nil
}
