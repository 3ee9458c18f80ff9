package loginapi

import (
	"context"
	"encoding/json"
	"strconv"
)

// maxDataBytes is the most that Client.Data accepts.
const maxDataBytes = 64 << 20

// Recovery says how a login server helps with a forgotten password.
type Recovery struct {
	// ByEmail says that it sends links by email. If not, only its admins can make one.
	ByEmail bool `json:"by_email"`
}

// Profile is a session's own account.
type Profile struct {
	Name  string `json:"name"`
	Email string `json:"email,omitempty"` // the confirmed address
	// UnconfirmedEmail takes the place of Email once the link that was sent to it has been used.
	UnconfirmedEmail string `json:"unconfirmed_email,omitempty"`
	Recovery
}

// EmailChange gives a session's account an email address, or with "" takes it away.
type EmailChange struct {
	Password string `json:"password"`
	Email    string `json:"email"`
}

// Deletion proves that the owner of a session's account wants it, or one of its characters, deleted.
type Deletion struct {
	Password string `json:"password"`
}

// Recovery asks how the server helps with a forgotten password. It needs no session.
func (c Client) Recovery(ctx context.Context) (Recovery, error) {
	return call[Recovery](ctx, c.endpoint(), methodGet, "/v1/recovery", Empty{})
}

// Recover asks for a link to a new password to be emailed, for the account with that name or confirmed address. The
// answer does not say whether there is one. It needs no session.
func (c Client) Recover(ctx context.Context, nameOrEmail string) (Recovery, error) {
	return call[Recovery](ctx, c.endpoint(), methodPost, "/v1/recovery", Account{Name: nameOrEmail})
}

// Profile returns the account's name and email address.
func (c Client) Profile(ctx context.Context) (Profile, error) {
	return call[Profile](ctx, c.endpoint(), methodGet, "/v1/account", Empty{})
}

// SetEmail has a link sent to an address, which becomes the account's once the link is used. With "", it removes the address.
func (c Client) SetEmail(ctx context.Context, password, email string) (Profile, error) {
	return call[Profile](ctx, c.endpoint(), methodPost, "/v1/account/email", EmailChange{Password: password, Email: email})
}

// Data returns all that is stored about the account, as JSON for a person to read. Its fields may change.
func (c Client) Data(ctx context.Context) (json.RawMessage, error) {
	return callFor[json.RawMessage](ctx, c.endpoint(), methodGet, "/v1/account/data", Empty{}, maxDataBytes)
}

// DeleteCharacter deletes one of the account's characters, with all that it owns.
func (c Client) DeleteCharacter(ctx context.Context, password string, characterID int64) error {
	path := "/v1/characters/" + strconv.FormatInt(characterID, 10) + "/delete"
	_, err := call[Empty](ctx, c.endpoint(), methodPost, path, Deletion{Password: password})
	return err
}

// DeleteAccount deletes the account, and erases its names and addresses from the server's records.
func (c Client) DeleteAccount(ctx context.Context, password string) error {
	_, err := call[Empty](ctx, c.endpoint(), methodPost, "/v1/account/delete", Deletion{Password: password})
	return err
}
