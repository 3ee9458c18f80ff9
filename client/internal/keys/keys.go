// Package keys says which key or mouse button does what.
package keys

import (
	"errors"
	"maps"
	"slices"
	"strings"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/hajimehoshi/ebiten/v2/inpututil"

	"ridgeline/internal/spelling"
)

// Action is something that a key can be bound to. It is its name in the settings.
type Action string

// The actions.
const (
	Forward  Action = "forward"
	Back     Action = "back"
	Left     Action = "left"
	Right    Action = "right"
	Jump     Action = "jump"
	Crouch   Action = "crouch"
	Fire     Action = "fire"
	Use      Action = "use"
	Scores   Action = "scores"
	View     Action = "view"
	Chat     Action = "chat"
	TeamChat Action = "team_chat"
	Bag      Action = "bag"
	OtherUse Action = "other_use"
	Turn     Action = "turn"
	Remove   Action = "remove"
	Friends  Action = "friends"
)

// Actions lists them as the player sees them, each with its usual trigger.
var Actions = []struct {
	Action Action
	Title  string
	Usual  Trigger
}{
	{Forward, "Move forward", Trigger(ebiten.KeyW)},
	{Back, "Move back", Trigger(ebiten.KeyS)},
	{Left, "Move left", Trigger(ebiten.KeyA)},
	{Right, "Move right", Trigger(ebiten.KeyD)},
	{Jump, "Jump", Trigger(ebiten.KeySpace)},
	{Crouch, "Crouch", Trigger(ebiten.KeyC)},
	{Fire, "Fire, or use what you hold", mouseLeft},
	{Use, "Use what you point at", Trigger(ebiten.KeyE)},
	{Scores, "Scoreboard", Trigger(ebiten.KeyTab)},
	{View, "Change view", Trigger(ebiten.KeyV)},
	{Chat, "Chat", Trigger(ebiten.KeyT)},
	{TeamChat, "Team chat", Trigger(ebiten.KeyY)},
	{Bag, "Bag and crafting", Trigger(ebiten.KeyI)},
	{OtherUse, "Other use of what you point at", Trigger(ebiten.KeyF)},
	{Turn, "Turn what you are placing", Trigger(ebiten.KeyR)},
	{Remove, "Remove what you placed", Trigger(ebiten.KeyX)},
	{Friends, "Friends and party", Trigger(ebiten.KeyO)},
}

// Map binds every action.
type Map map[Action]Trigger

// Usual returns the bindings of a new player.
func Usual() Map {
	m := Map{}
	for _, a := range Actions {
		m[a.Action] = a.Usual
	}
	return m
}

// Complete binds the actions that are missing, as new ones are from an old file. Each gets its usual trigger or, if
// the player has given that to something else, a letter that is free.
func (m Map) Complete() {
	var displaced []Action
	for _, a := range Actions {
		if _, bound := m[a.Action]; bound {
			continue
		}
		if m.Binds(a.Usual) {
			displaced = append(displaced, a.Action)
		} else {
			m[a.Action] = a.Usual
		}
	}
	spare := Trigger(ebiten.KeyB) // there are more letters from here on than actions
	for _, action := range displaced {
		for m.Binds(spare) {
			spare++
		}
		m[action] = spare
	}
}

// Binds reports whether some action has a trigger.
func (m Map) Binds(t Trigger) bool {
	for _, bound := range m {
		if bound == t {
			return true
		}
	}
	return false
}

// Check reports an action that does not exist.
func (m Map) Check() error {
	var valid []string
	for _, a := range Actions {
		valid = append(valid, string(a.Action))
	}
	for action := range m {
		if !slices.Contains(valid, string(action)) {
			return errors.New(spelling.Unknown("action", string(action), valid))
		}
	}
	return nil
}

// Bind gives an action a trigger. Any other action that had that trigger gets this one's old trigger.
func (m Map) Bind(action Action, t Trigger) {
	for other, bound := range m {
		if bound == t {
			m[other] = m[action]
		}
	}
	m[action] = t
}

// Trigger is a key or, below zero, a mouse button. A key is named by where it lies
// on a US keyboard, so the usual ones fall under the same fingers in any layout.
type Trigger int

const mouseLeft Trigger = -1

var mouseNames = map[Trigger]string{
	mouseLeft: "MouseLeft",
	-2:        "MouseMiddle",
	-3:        "MouseRight",
	-4:        "MouseBack",
	-5:        "MouseForward",
}

func (t Trigger) mouse() ebiten.MouseButton { return ebiten.MouseButton(-1 - t) }

// IsClick reports whether it is a mouse button.
func (t Trigger) IsClick() bool { return t < 0 }

// Pressed reports whether it went down in this frame.
func (t Trigger) Pressed() bool {
	if t < 0 {
		return inpututil.IsMouseButtonJustPressed(t.mouse())
	}
	return inpututil.IsKeyJustPressed(ebiten.Key(t))
}

// Held reports whether it is down, or was at any time in this frame.
func (t Trigger) Held() bool {
	if t < 0 {
		return ebiten.IsMouseButtonPressed(t.mouse()) || t.Pressed()
	}
	return ebiten.IsKeyPressed(ebiten.Key(t)) || t.Pressed()
}

// AnyPressed returns a trigger that went down in this frame.
func AnyPressed() (Trigger, bool) {
	for t := -Trigger(len(mouseNames)); t <= Trigger(ebiten.KeyMax); t++ {
		if t.Pressed() {
			return t, true
		}
	}
	return 0, false
}

func (t Trigger) String() string {
	if t < 0 {
		return mouseNames[t]
	}
	return ebiten.Key(t).String()
}

// Label returns what is printed on the key, in the player's own layout.
func (t Trigger) Label() string {
	if t < 0 {
		return strings.TrimPrefix(t.String(), "Mouse") + " click"
	}
	if printed := strings.TrimSpace(ebiten.KeyName(ebiten.Key(t))); printed != "" {
		return strings.ToUpper(printed)
	}
	return t.String()
}

// MarshalText implements encoding.TextMarshaler.
func (t Trigger) MarshalText() ([]byte, error) { return []byte(t.String()), nil }

// UnmarshalText implements encoding.TextUnmarshaler.
func (t *Trigger) UnmarshalText(text []byte) error {
	names := maps.Clone(mouseNames)
	for key := range Trigger(ebiten.KeyMax + 1) {
		names[key] = key.String()
	}
	for trigger, name := range names {
		if name != "" && strings.EqualFold(name, strings.TrimSpace(string(text))) {
			*t = trigger
			return nil
		}
	}
	return errors.New(spelling.Unknown("key", string(text), slices.Collect(maps.Values(names))))
}
