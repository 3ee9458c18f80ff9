package stage

import (
	"cmp"
	"slices"

	"ridgeline/client/internal/gui"
	"ridgeline/client/internal/gui/paint"
	"ridgeline/client/session"
	"ridgeline/shared/movement"
	"ridgeline/shared/world"
	"ridgeline/terrain"
)

const (
	nameMetres = 60
	// Beyond this, only those near the crosshair are named, or a crowd is all labels.
	alwaysNamedMetres = 14
)

// names is the drawing of the labels over characters' heads.
type names struct {
	plates, painted []namePlate // nearest first
	taken           []paint.Rect
}

// Label is a text over a point of the world, or else a character's health.
type Label struct {
	Character    int64 // if not 0, only Health is read
	At           terrain.Vec3
	Text, Colour string
	Health       float32 // a share, or 0 to show none
	// Floats makes it bare text, which drifts up and fades as Risen goes from 0 to 1.
	Floats bool
	Risen  float32
}

type namePlate struct {
	Label
	x, y, metres float32 // x and y are shares of the screen
}

// Name labels the characters whose heads are in plain sight. The client also knows of a
// few who are about to come into sight, and a label would give them away.
func (s *Stage) Name(characters []session.Character) {
	n := &s.names
	n.plates = n.plates[:0]
	for i := range characters {
		who := &characters[i]
		head := who.Feet
		head.Y += movement.EyeHeight(who.Crouched) + 0.15
		view := s.Frame.Camera.View(head)
		aimedAt := view.Z < nameMetres && view.X*view.X+view.Y*view.Y < 0.02*view.Z*view.Z
		if view.Z <= 1 || who.Out || (!aimedAt && view.Len() >= alwaysNamedMetres) {
			continue
		}
		label := Label{At: head, Text: who.Name, Colour: TeamColour(who.Team)}
		if i := slices.IndexFunc(s.Labels, func(l Label) bool { return l.Character == who.ID }); i >= 0 {
			label.Health = s.Labels[i].Health
		}
		s.addPlate(label)
	}
	for _, label := range s.Labels {
		if label.Character == 0 {
			s.addPlate(label)
		}
	}
	slices.SortFunc(n.plates, func(a, b namePlate) int { return cmp.Compare(a.metres, b.metres) })
}

func (s *Stage) addPlate(label Label) {
	f := &s.Frame
	camera := &f.Camera
	view := camera.View(label.At)
	// A floating text may be inside the trunk that it rises from.
	if view.Z < 0.3 || (!label.Floats && f.Land.World.Raycast(camera.Eye, label.At, f.Machines, f.Tick) != 1) {
		return
	}
	view.Y += 0.15
	x, y, _ := camera.Project(view)
	label.At = terrain.Vec3{} // so that only what is painted counts as a change
	s.names.plates = append(s.names.plates, namePlate{label, x / float32(camera.Width), y / float32(camera.Height), view.Z})
}

func (n *names) Changed() bool { return !slices.Equal(n.plates, n.painted) }

// Paint leaves out a label that a nearer one would overlap.
func (n *names) Paint(c *paint.Canvas, screen paint.Rect) {
	font := c.Skin.Fonts["name"]
	n.painted = append(n.painted[:0], n.plates...)
	n.taken = n.taken[:0]
	for _, p := range n.plates {
		centre := paint.Rect{X: screen.X + p.x*screen.W, Y: screen.Y + p.y*screen.H - 12}
		if p.Floats {
			p.paintFloating(c, centre)
			continue
		}
		r := centre.Inset(-c.Width(p.Text, font)/2-8, -font.LineHeight()/2-2)
		if slices.ContainsFunc(n.taken, r.Overlaps) {
			continue
		}
		n.taken = append(n.taken, r)
		c.Skinned("pill", r)
		c.Text(r, p.Text, font.Tinted(c.Skin.Colours[p.Colour]), paint.Centre)
		if p.Health > 0 {
			const width = 56
			bar := paint.Rect{X: centre.X - width/2, Y: r.Y + r.H + 3, W: width, H: 5}
			c.Skinned("wear-track", bar)
			bar.W *= min(p.Health, 1)
			c.Fill(bar, c.Skin.Colours[gui.ShareColour(float64(p.Health))])
		}
	}
}

func (p *namePlate) paintFloating(c *paint.Canvas, centre paint.Rect) {
	const start, rise = 22, 46 // points; it starts clear of a name
	font := c.Skin.Fonts["floating"]
	font.Colour = paint.Faded(c.Skin.Colours[p.Colour], 3*(1-p.Risen))
	centre.Y -= start + rise*p.Risen
	c.Text(centre.Inset(-c.Width(p.Text, font)/2-1, -font.LineHeight()/2), p.Text, font, paint.Centre)
}

var teamColours = [world.MaxTeams + 1]string{
	"ink",
	"team-1",
	"team-2",
	"team-3",
	"team-4",
	"team-5",
	"team-6",
	"team-7",
	"team-8",
}

// TeamColour returns the name that the skin has for a team's colour.
func TeamColour(team uint8) string { return teamColours[min(int(team), world.MaxTeams)] }
