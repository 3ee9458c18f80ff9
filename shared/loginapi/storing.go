package loginapi

import "context"

// The calls of a server that stores things have routes of their own. A login server of an older release
// then refuses them, where it would otherwise answer as if there were no items.
const thingsPath = "/v1/game/things/"

// MaxChangeBytes is the largest batch of changes, as JSON.
const MaxChangeBytes = 64 << 20

// Registration is a game server and all that it says about its game.
type Registration struct {
	Server
	Columns []Column `json:"columns,omitempty"`
	// Instance, unless it is "", names the stored copy of the world whose tiles the server asks for.
	Instance string `json:"instance,omitempty"`
	// Kinds names the kinds of item that an admin may give.
	Kinds []string `json:"kinds,omitempty"`
	// Joining is for Join alone. The realm's name is then the instance.
	Joining *RealmRequest `json:"joining,omitempty"`
}

// PageRequest asks for the run's stored things, in order of id.
type PageRequest struct {
	Run
	// After is the id of the last thing of the page before, or nil for the first page.
	After *int64 `json:"after,omitempty"`
	// In a realm, Tiles are those whose things are wanted, which the run must hold. With none, it gets the realm's named things.
	Tiles []Tile `json:"tiles,omitempty"`
}

// Page is some of a world's things. One with none is the last.
type Page struct {
	Stored
}

// ChangeBatch is stored in one transaction, or not at all. Seq starts at 1 and rises by 1. One that is stored
// already is ignored, so a batch that had no answer must be sent again as it was.
type ChangeBatch struct {
	SaveBatch
	Changes Changes `json:"changes"`
}

// AbsenceRequest asks who has placed things in the run's instance, and is deleted or has not played its game for so many days.
type AbsenceRequest struct {
	Run
	Days int `json:"days"` // 0 asks only for the deleted
}

// Absentees are characters, by id.
type Absentees struct {
	Owners []int64 `json:"owners"`
	// Renamed are those whom a stored thing still knows by an old name, with their new ones.
	Renamed []Person `json:"renamed,omitempty"`
}

// Start is Register for a server that names its game. If it has an instance, the run also leases all
// of its tiles; while another live server has them, it fails with [CodeInstanceTaken].
func (c GameClient) Start(ctx context.Context, r Registration) (Run, error) {
	path := "/v1/game/register"
	if r.Instance != "" {
		path = thingsPath + "register"
	}
	return call[Run](ctx, c.endpoint(), methodPost, path, r)
}

// Load fetches a page of stored things.
func (c GameClient) Load(ctx context.Context, r PageRequest) (Page, error) {
	return callFor[Page](ctx, c.endpoint(), methodPost, thingsPath+"load", r, MaxChangeBytes)
}

// RedeemWithBelongings is Redeem for a server that stores things.
func (c GameClient) RedeemWithBelongings(ctx context.Context, r Redemption) (Grant, error) {
	return callFor[Grant](ctx, c.endpoint(), methodPost, thingsPath+"redeem", r, MaxChangeBytes)
}

// Store is Save for a server that stores things. Once the run has been ended, it fails with [CodeFenced].
func (c GameClient) Store(ctx context.Context, b ChangeBatch) (SaveResult, error) {
	return call[SaveResult](ctx, c.endpoint(), methodPost, thingsPath+"saves", b)
}

// Absent lists the owners whose things should expire.
func (c GameClient) Absent(ctx context.Context, r AbsenceRequest) (Absentees, error) {
	return call[Absentees](ctx, c.endpoint(), methodPost, thingsPath+"absent", r)
}
