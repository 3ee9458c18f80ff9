package desk

import (
	"context"
	"errors"
	"time"

	"ridgeline/internal/social"
	"ridgeline/shared/loginapi"
)

const (
	// relays is how many commands are on their way at once. One player's all take the same queue, and so keep their order.
	relays      = 4
	queueLength = 32
	// staleCommand is how long after it was typed a command is no longer sent, since the player will have given up on it.
	staleCommand = 5 * time.Second
	// circlePatience is how long a reply waits for the circle that it has changed, so that what it says is already in force.
	circlePatience = time.Second

	unanswered = "The login server did not answer, so that command may not have been carried out. Try again in a moment."
)

type queued struct {
	social.Command
	at time.Time
}

// commands relays those that need the database.
type commands struct {
	config  Config
	login   login
	circles *circles
	queues  [relays]chan queued
	answers chan social.Answer
}

func newCommands(c Config, l login, circles *circles) *commands {
	all := &commands{config: c, login: l, circles: circles, answers: make(chan social.Answer, relays*queueLength)}
	for i := range all.queues {
		all.queues[i] = make(chan queued, queueLength)
	}
	return all
}

// Ask queues a player's command, and reports whether there was room.
func (c *commands) Ask(lease loginapi.Lease, text string) bool {
	select {
	case c.queues[uint64(lease.CharacterID)%relays] <- queued{social.Command{Run: c.config.Run, Lease: lease, Text: text}, time.Now()}:
		return true
	default:
		return false
	}
}

// TakeAnswer takes the oldest answer to a command. Each command gets one.
func (c *commands) TakeAnswer() (answer social.Answer, ok bool) {
	select {
	case answer = <-c.answers:
		return answer, true
	default:
		return answer, false
	}
}

func (c *commands) keepRelaying(ctx context.Context, queue <-chan queued) {
	for {
		var next queued
		select {
		case next = <-queue:
		case <-ctx.Done():
			return
		}
		answer := social.Answer{Character: next.CharacterID, Reply: c.relay(ctx, next)}
		select {
		case c.answers <- answer:
		case <-ctx.Done():
		}
	}
}

func (c *commands) relay(ctx context.Context, q queued) social.Reply {
	if time.Since(q.at) > staleCommand {
		return social.Reply{Lines: []string{unanswered}}
	}
	reply, err := post[social.Reply](ctx, c.login, social.CommandPath, q.Command)
	switch {
	case errors.Is(err, errOldLogin):
		return social.Reply{Lines: []string{"There are no other commands here, since the login server is of an older release."}}
	case loginapi.CodeOf(err) == loginapi.CodeStaleRun:
		return social.Reply{Lines: []string{"That command came as you were changing servers. Type it again."}}
	case err != nil:
		return social.Reply{Lines: []string{unanswered}}
	}
	if len(reply.Changed) > 0 {
		c.circles.Await(ctx, q.CharacterID, circlePatience)
	}
	return reply
}
