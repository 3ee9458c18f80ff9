package loginapi

import (
	"context"
)

// GameClient talks to a login server for a game server. A refusal is an [*Error].
type GameClient struct {
	URL string
	Key string
}

func (c GameClient) endpoint() endpoint { return endpoint{c.URL, c.Key} }

// Register puts a game server on the list and starts a run.
func (c GameClient) Register(ctx context.Context, s Server) (Run, error) {
	return call[Run](ctx, c.endpoint(), methodPost, "/v1/game/register", s)
}

// Heartbeat keeps the server on the list and fetches its orders.
func (c GameClient) Heartbeat(ctx context.Context, h Heartbeat) (Orders, error) {
	return call[Orders](ctx, c.endpoint(), methodPost, "/v1/game/heartbeat", h)
}

// Redeem uses up a ticket and takes the lease. While the old owner is being
// asked to let go, it fails with [CodeHandoverPending] and the ticket stays good.
func (c GameClient) Redeem(ctx context.Context, r Redemption) (Grant, error) {
	return call[Grant](ctx, c.endpoint(), methodPost, "/v1/game/redeem", r)
}

// Save stores a batch.
func (c GameClient) Save(ctx context.Context, b SaveBatch) (SaveResult, error) {
	return call[SaveResult](ctx, c.endpoint(), methodPost, "/v1/game/saves", b)
}

// SignOff takes the server off the list and gives up its leases.
func (c GameClient) SignOff(ctx context.Context, r Run) error {
	_, err := call[Empty](ctx, c.endpoint(), methodPost, "/v1/game/sign-off", r)
	return err
}
