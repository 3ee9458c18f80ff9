// Package gameserver simulates one world and tells each client what it may know.
// It reaches stored state only through a login server.
package gameserver

import (
	"cmp"
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"log/slog"
	"maps"
	"net"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"github.com/prometheus/client_golang/prometheus"
	"golang.org/x/time/rate"

	"ridgeline/gameserver/internal/content"
	"ridgeline/gameserver/internal/desk"
	"ridgeline/gameserver/internal/governor"
	"ridgeline/gameserver/internal/interest"
	"ridgeline/gameserver/internal/leases"
	"ridgeline/gameserver/rules"
	"ridgeline/internal/bus"
	"ridgeline/internal/descriptors"
	"ridgeline/internal/lobby"
	"ridgeline/shared/loginapi"
	"ridgeline/shared/protocol"
	"ridgeline/shared/world"
)

// Defaults for a Config.
const (
	DefaultCapacity = 5000
	DefaultBudget   = 16000
)

// Config describes a game server.
type Config struct {
	Name string
	// Instance names the stored copy of the world, in a game with things. It is the Name if it is "".
	Instance string
	// Realm, unless it is "", has the server share one world with the others that give that name. See docs/realms.md.
	Realm string
	World *world.World
	// Rules are the game mode. If nil, it is laser tag in a world with teams and no content, and none in any other.
	Rules rules.Rules
	// Listener is closed by Serve. Without one, give a PublicURL and route it to the Server, which is an http.Handler.
	Listener  net.Listener
	PublicURL string // how players connect; "" for the listener's address
	LoginURL  string
	Key       string
	// Origins, unless it is empty or has "*", are the only web pages that may connect, besides those
	// on this server's host and the login server's. Each is like https://play.example.com.
	Origins  []string
	Capacity int // players; 0 for the default
	Budget   int // bytes a second to each client; 0 for the default
	// Warning is how long players go on playing once the server is told to stop and has left the list.
	Warning time.Duration
	Log     *slog.Logger          // nil for the default
	Metrics prometheus.Registerer // nil for none; they replace those of an earlier server of this Name
}

// ErrFenced is in the error of a server that was silent for so long that another took one of its characters. It can store
// nothing more. Start a new one, with new rules, which goes on from what was last stored.
var ErrFenced = leases.ErrFenced

// Server is a game server.
type Server struct {
	config      Config
	content     *content.Content
	keeper      *leases.Keeper
	desk        *desk.Desk
	worldChunks [][]byte
	worldBytes  uint32
	worldHash   protocol.WorldHash
	assets      assets
	fetches     fetches
	arrivals    chan arrival
	lobby       *lobby.Lobby // WebSockets that have not yet shown a good ticket
	entrance    *entrance
	meters      *meters
	bus         *bus.Conn     // nil outside a realm
	handedOn    chan struct{} // closed when a realm has taken all that it will
	warning     atomic.Bool   // that players are to be warned

	originWarning rate.Sometimes

	// serving ends when the world is to stop.
	serving context.Context
	stop    context.CancelCauseFunc

	// admitting is read-locked by each handshake, so that shutdown can wait them out.
	admitting   sync.RWMutex
	connections sync.WaitGroup
}

// New registers a server with the login server, and keeps trying for as long as that does not
// answer and ctx lasts. Call Serve at once: players can already see it.
func New(ctx context.Context, c Config) (*Server, error) {
	c.Capacity = cmp.Or(c.Capacity, DefaultCapacity)
	c.Budget = cmp.Or(c.Budget, DefaultBudget)
	if c.PublicURL == "" && c.Listener != nil {
		c.PublicURL = "ws://" + c.Listener.Addr().String()
	}
	c.Log = cmp.Or(c.Log, slog.Default()).With("server", c.Name)
	if c.Budget < interest.MinBudget {
		return nil, fmt.Errorf("the budget is %d bytes a second; it must be at least %d", c.Budget, interest.MinBudget)
	}
	if c.Rules == nil {
		c.Rules = impliedRules(c.World)
	}
	game, err := loadContent(c.World, c.Rules)
	if err != nil {
		return nil, err
	}
	packed, err := c.World.Pack()
	if err != nil {
		return nil, err
	}
	if len(packed) > protocol.MaxPackedWorld {
		const tooLarge = "the world packs into %d MiB and clients take %d; use a smaller heightmap"
		return nil, fmt.Errorf(tooLarge, len(packed)>>20, protocol.MaxPackedWorld>>20)
	}
	worldHash := sha256.Sum256(packed)
	realm, err := realmRequest(c, game, worldHash)
	if err != nil {
		return nil, err
	}
	c.Capacity = possibleCapacity(c.Capacity, c.Log)
	door := &entrance{limit: new(governor.Governor).Limit()}
	keeping := leases.Config{
		Game:    game.Listing(),
		Login:   loginapi.GameClient{URL: c.LoginURL, Key: c.Key},
		Listing: loginapi.Server{Name: c.Name, URL: c.PublicURL, World: c.World.Name, Capacity: c.Capacity},
		Clock:   leases.SystemClock{},
		HasRoom: hasRoom,
		Busy:    door.closed,
		Log:     c.Log,
	}
	if game.HasThings() || realm != nil {
		keeping.Realm = realm
		keeping.Instance = cmp.Or(c.Realm, c.Instance, c.Name)
		keeping.Kinds = slices.Sorted(maps.Keys(game.Kinds))
		keeping.AbsenceDays = game.Game.AbsenceDays
	}
	keeper, err := leases.Register(ctx, keeping)
	if err != nil {
		return nil, fmt.Errorf("cannot register game server %q: %w", c.Name, err)
	}
	serving, stop := context.WithCancelCause(context.WithoutCancel(ctx))
	s := &Server{
		handedOn:      make(chan struct{}),
		config:        c,
		content:       game,
		keeper:        keeper,
		worldChunks:   chunksOf(protocol.KindWorldChunk, packed),
		worldBytes:    uint32(len(packed)),
		worldHash:     worldHash,
		arrivals:      make(chan arrival, maxArrivals),
		entrance:      door,
		lobby:         lobby.New(lobby.SizeFor(descriptors.Limit()), c.Log),
		meters:        newMeters(c, keeper),
		originWarning: rate.Sometimes{First: 20, Interval: time.Second},
		serving:       serving,
		stop:          stop,
	}
	s.desk = s.newDesk()
	if realm == nil {
		return s, nil
	}
	if err := s.connectBus(ctx); err != nil {
		return nil, errors.Join(err, keeper.SignOff(ctx))
	}
	return s, nil
}

func (s *Server) newDesk() *desk.Desk {
	c := desk.Config{
		Login:   loginapi.GameClient{URL: s.config.LoginURL, Key: s.config.Key},
		Run:     s.keeper.OwnRun(),
		Name:    s.config.Name,
		Playing: s.keeper.Playing,
		Log:     s.config.Log,
	}
	if s.config.Realm == "" { // otherwise they are of the realm's own connection
		c.BusMetrics = s.meters.registerer
	}
	return desk.New(c)
}

// ID returns the server's number on the server list.
func (s *Server) ID() int64 { return s.keeper.ServerID() }

var goodbyeShutdown = protocol.Goodbye{Retry: true, Code: protocol.CodeShutdown, Message: "the game server has shut down"}

// Serve runs the world until ctx ends, the login server disowns it or the rules panic. It then
// leaves the list, warns the players and saves them, within eight seconds and the Warning. In a realm
// it first spends up to twenty seconds on handing them to the other servers.
func (s *Server) Serve(ctx context.Context) error {
	defer context.AfterFunc(ctx, func() {
		s.drain()
		s.stop(goodbyeShutdown)
	})()

	var parts sync.WaitGroup
	var webErr, keeperErr error
	parts.Go(func() { webErr = s.listen() })
	s.connections.Go(func() { s.desk.Run(s.serving) })
	parts.Go(func() {
		keeperErr = s.keeper.Run(s.serving)
		s.stop(goodbyeShutdown)
	})

	worldErr := s.run()

	parts.Wait()
	saveErr := s.keeper.SignOff(context.WithoutCancel(ctx))
	s.connections.Wait()
	if s.bus != nil {
		s.bus.Close()
	}
	return errors.Join(worldErr, cmp.Or(keeperErr, webErr, saveErr))
}

func (s *Server) drain() {
	if s.bus != nil {
		s.handOn()
	}
	players := s.keeper.Players()
	if players > 0 && s.config.Warning > 0 {
		s.config.Log.Info("leaving the list and warning the players", "players", players)
		s.keeper.Drain()
		s.warning.Store(true)
		warned, cancel := context.WithTimeout(s.serving, s.config.Warning)
		defer cancel()
		<-warned.Done()
	}
}
