package store

import (
	"context"

	"ridgeline/internal/social"
)

// MaxFriends is for one character, and MaxIgnored for one account.
const (
	MaxFriends = 100
	MaxIgnored = 100
)

// Circles returns those of a roll's characters that its run holds.
func (s *Store) Circles(ctx context.Context, key KeyID, roll social.Roll) (circles []social.Circle, err error) {
	err = s.db.QueryRow(ctx, `SELECT circles_of($1, $2, $3, $4)`, roll.ServerID, roll.Number, key, roll.Characters).Scan(&circles)
	return circles, err
}

// Outcome is a word for what came of a change to ties. The functions in the migration of friends and parties say which.
type Outcome string

// TieChange is something that one character does about another.
type TieChange func(s *Store, ctx context.Context, who, other int64) (Outcome, error)

func (s *Store) outcome(ctx context.Context, sql string, args ...any) (word Outcome, err error) {
	err = s.writeRow(ctx, sql, args...).Scan(&word)
	return word, err
}

// AskFriend is a TieChange.
func (s *Store) AskFriend(ctx context.Context, who, other int64) (Outcome, error) {
	return s.outcome(ctx, `SELECT ask_friend($1, $2, $3)`, who, other, MaxFriends)
}

// AcceptFriend is a TieChange.
func (s *Store) AcceptFriend(ctx context.Context, who, other int64) (Outcome, error) {
	return s.outcome(ctx, `SELECT accept_friend($1, $2, $3)`, who, other, MaxFriends)
}

// DeclineFriend is a TieChange.
func (s *Store) DeclineFriend(ctx context.Context, who, other int64) (Outcome, error) {
	return s.outcome(ctx, `SELECT decline_request($1, $2, 'friend')`, who, other)
}

// RemoveFriend is a TieChange.
func (s *Store) RemoveFriend(ctx context.Context, who, other int64) (Outcome, error) {
	return s.outcome(ctx, `SELECT remove_friend($1, $2)`, who, other)
}

// InviteToParty is a TieChange.
func (s *Store) InviteToParty(ctx context.Context, who, other int64) (Outcome, error) {
	return s.outcome(ctx, `SELECT invite_to_party($1, $2, $3)`, who, other, social.MaxParty)
}

// AcceptParty is a TieChange.
func (s *Store) AcceptParty(ctx context.Context, who, other int64) (Outcome, error) {
	return s.outcome(ctx, `SELECT accept_party($1, $2, $3)`, who, other, social.MaxParty)
}

// DeclineParty is a TieChange.
func (s *Store) DeclineParty(ctx context.Context, who, other int64) (Outcome, error) {
	return s.outcome(ctx, `SELECT decline_request($1, $2, 'party')`, who, other)
}

// RemoveFromParty is a TieChange. The other may be the character itself.
func (s *Store) RemoveFromParty(ctx context.Context, who, other int64) (Outcome, error) {
	return s.outcome(ctx, `SELECT remove_from_party($1, $2)`, who, other)
}

// Ignore is a TieChange.
func (s *Store) Ignore(ctx context.Context, who, other int64) (Outcome, error) {
	return s.outcome(ctx, `SELECT ignore_character($1, $2, $3)`, who, other, MaxIgnored)
}

// Unignore is a TieChange. The other may have been deleted.
func (s *Store) Unignore(ctx context.Context, who, other int64) (Outcome, error) {
	return s.outcome(ctx, `
		WITH gone AS (DELETE FROM ignores WHERE account_id = account_of($1) AND character_id = $2 RETURNING true)
		SELECT CASE WHEN EXISTS (SELECT FROM gone) THEN 'removed' ELSE 'no_tie' END`, who, other)
}

// ShowOnMap says whether a character's party is shown where it is.
func (s *Store) ShowOnMap(ctx context.Context, who int64, shown bool) error {
	return s.write(ctx, `UPDATE party_members SET on_map = $2 WHERE character_id = $1`, who, shown)
}
