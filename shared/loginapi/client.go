package loginapi

import (
	"context"
	"net"
	"net/url"
	"strings"
)

// Client talks to a login server for a player. A refusal is an [*Error].
type Client struct {
	URL   string
	Token string // the session; empty before logging in
}

func (c Client) endpoint() endpoint { return endpoint{c.URL, c.Token} }

// Register creates an account.
func (c Client) Register(ctx context.Context, name, password string) error {
	return c.RegisterInvited(ctx, name, password, "")
}

// RegisterInvited creates an account with an invite code, which may be "".
func (c Client) RegisterInvited(ctx context.Context, name, password, invite string) error {
	_, err := call[Account](ctx, c.endpoint(), methodPost, "/v1/accounts", SignUp{Credentials{name, password}, invite})
	return err
}

// LogIn opens a session and returns a client that uses it.
func (c Client) LogIn(ctx context.Context, name, password string) (Client, error) {
	s, err := call[Session](ctx, c.endpoint(), methodPost, "/v1/sessions", Credentials{name, password})
	return Client{URL: c.URL, Token: s.Token}, err
}

// LogOut ends the session.
func (c Client) LogOut(ctx context.Context) error {
	_, err := call[Empty](ctx, c.endpoint(), methodDelete, "/v1/sessions", Empty{})
	return err
}

// LogOutEverywhere ends every session of the account, and its play.
func (c Client) LogOutEverywhere(ctx context.Context) error {
	_, err := call[Empty](ctx, c.endpoint(), methodDelete, "/v1/sessions/all", Empty{})
	return err
}

// ChangePassword logs the account out everywhere, and returns a client with a new session.
func (c Client) ChangePassword(ctx context.Context, password, newPassword string) (Client, error) {
	s, err := call[Session](ctx, c.endpoint(), methodPost, "/v1/password", PasswordChange{password, newPassword})
	return Client{URL: c.URL, Token: s.Token}, err
}

// Exposed reports whether a password would cross a network unencrypted.
func (c Client) Exposed() bool {
	u, err := url.Parse(c.endpoint().base())
	if err != nil {
		return false
	}
	local := strings.EqualFold(u.Hostname(), "localhost") || net.ParseIP(u.Hostname()).IsLoopback()
	return u.Scheme != "https" && !local
}

// Characters lists the account's characters.
func (c Client) Characters(ctx context.Context) ([]Character, error) {
	list, err := call[CharacterList](ctx, c.endpoint(), methodGet, "/v1/characters", Empty{})
	return list.Characters, err
}

// CharactersIn lists the account's characters, with their progress in one game.
func (c Client) CharactersIn(ctx context.Context, game string) ([]Character, error) {
	list, err := call[CharacterList](ctx, c.endpoint(), methodGet, "/v1/characters"+gameQuery(game), Empty{})
	return list.Characters, err
}

// CreateCharacter adds a character to the account.
func (c Client) CreateCharacter(ctx context.Context, name string) (Character, error) {
	return call[Character](ctx, c.endpoint(), methodPost, "/v1/characters", Character{Name: name})
}

// Servers lists the live game servers. It needs no session.
func (c Client) Servers(ctx context.Context) ([]Server, error) {
	list, err := c.ServerList(ctx)
	return list.Servers, err
}

// ServerList is Servers with the message that goes with them.
func (c Client) ServerList(ctx context.Context) (ServerList, error) {
	return call[ServerList](ctx, c.endpoint(), methodGet, "/v1/servers", Empty{})
}

// Ticket asks for admission to a game server.
func (c Client) Ticket(ctx context.Context, serverID, characterID int64) (Ticket, error) {
	return call[Ticket](ctx, c.endpoint(), methodPost, "/v1/tickets", TicketRequest{serverID, characterID})
}

// Leaderboard lists the 100 characters with the most experience. It needs no session.
func (c Client) Leaderboard(ctx context.Context) ([]Character, error) {
	board, err := call[Leaderboard](ctx, c.endpoint(), methodGet, "/v1/leaderboard", Empty{})
	return board.Leaders, err
}

// LeaderboardOf lists the 100 characters with the most experience in one game. It needs no session.
func (c Client) LeaderboardOf(ctx context.Context, game string) (Leaderboard, error) {
	return call[Leaderboard](ctx, c.endpoint(), methodGet, "/v1/leaderboard"+gameQuery(game), Empty{})
}

func gameQuery(game string) string {
	if game == "" {
		return ""
	}
	return "?game=" + url.QueryEscape(game)
}
