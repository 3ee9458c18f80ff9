package games

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"strings"

	"ridgeline/gameserver"
	"ridgeline/gameserver/rules"
	"ridgeline/host/internal/worldtool"
	"ridgeline/shared/world"
)

// Choice is what an operator asks for, with --game and --world. Either may be "".
type Choice struct {
	Game      string
	WorldFile string
}

// Setup is a game and a world that suits it. Any number of game servers can share one.
type Setup struct {
	World   *world.World
	Content gameserver.ContentSummary

	game Game
}

// Load reads the world and the content of a choice. The error has a line for each mistake.
func (m Menu) Load(c Choice) (*Setup, error) { return m.load(c, world.Load) }

// Check is Load, with the stricter checks of world.Check. It also starts a game with things, since only that shows
// whether its rules name something that the content lacks.
func (m Menu) Check(c Choice) (*Setup, error) {
	s, err := m.load(c, world.Check)
	if err != nil || s.Content.Kinds+s.Content.Actions == 0 {
		return s, err
	}
	return s, s.rehearseStart()
}

func (s *Setup) rehearseStart() (err error) {
	made, err := s.Rules()
	if err != nil {
		return err
	}
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("the game's rules fail as it starts: %v", cause)
		}
	}()
	gameserver.Rehearse(s.World, made, 1).Close()
	return nil
}

func (m Menu) load(c Choice, readWorld func(path string) (*world.World, error)) (*Setup, error) {
	s := &Setup{game: m.usual()}
	var err error
	if c.Game != "" {
		s.game, err = m.find(c.Game)
		if err != nil {
			return nil, err
		}
	}
	if c.WorldFile == "" && s.game.World != "" {
		s.World, err = world.Parse(s.game.World)
	} else {
		s.World, err = readWorld(c.WorldFile)
	}
	if err != nil {
		return nil, errors.Join(err, m.besidesTheGround(c))
	}

	if c.Game == "" && s.World.Game != "" {
		s.game, err = m.find(s.World.Game)
		if err != nil {
			return nil, cmp.Or(m.besidesTheGround(c), err)
		}
	}
	if err := s.fitWorld(); err != nil {
		return nil, err
	}
	trial, err := s.Rules()
	if err != nil {
		return nil, err
	}
	s.Content, err = gameserver.SummariseContent(s.World, trial)
	if err != nil {
		return nil, err
	}
	return s, nil
}

// fitWorld changes what of the world was meant for another game.
func (s *Setup) fitWorld() error {
	w := s.World
	if !s.game.takesContentOf(w) {
		w.Content = ""
	}
	switch {
	case s.game.teams == teamsDropped:
		w.Teams = nil
		w.Computers.TeamSize = 0
	case s.game.teams == teamsNeeded && len(w.Teams) == 0:
		if err := worldtool.AddTeams(w); err != nil {
			return s.unsuited(fmt.Errorf("%w; add two [[team]] sections to the world file", err))
		}
	}
	return nil
}

func (g Game) takesContentOf(w *world.World) bool {
	forAnother := w.Game != "" && !strings.EqualFold(w.Game, g.Name)
	return g.Name != None && !forAnother
}

func (s *Setup) unsuited(why error) error {
	return fmt.Errorf("cannot play in the world %q: %w", s.World.Name, why)
}

// Rules makes new rules for gameserver.Config. They are nil if there are none, or if the engine is to decide.
func (s *Setup) Rules() (rules.Rules, error) {
	if s.game.Rules == nil {
		return nil, nil
	}
	made, err := s.game.Rules(s.World)
	if err != nil {
		return nil, s.unsuited(err)
	}
	return made, nil
}

// String is like `Homestead in "Elk Valley"`.
func (s *Setup) String() string {
	title := cmp.Or(s.Content.Title, s.game.Name, None)
	if title == None {
		title = "no game"
	}
	return fmt.Sprintf("%s in %q", title, s.World.Name)
}

// Pattern returns what a new world for a game should be like: it is modelled on the world that the game brings.
func (m Menu) Pattern(name string) (worldtool.Pattern, error) {
	if name == "" && m.usual().World == "" {
		return worldtool.Pattern{Teams: true}, nil
	}
	s, err := m.Load(Choice{Game: name})
	if err != nil {
		return worldtool.Pattern{}, err
	}
	own, err := s.editableContent()
	return worldtool.Pattern{Game: s.game.Name, Teams: len(s.World.Teams) > 0, Content: own}, err
}

// editableContent is nil for laser tag, whose content is only a name and a HUD.
func (s *Setup) editableContent() (fs.FS, error) {
	made, err := s.Rules()
	own, hasOwn := made.(rules.WithContent)
	if !hasOwn || s.game.Name == LaserTag {
		return nil, err
	}
	return own.Content(), nil
}
