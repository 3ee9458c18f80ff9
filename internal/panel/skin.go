package panel

import (
	"regexp"
	"slices"

	"ridgeline/internal/markup"
	"ridgeline/internal/spelling"
)

// The names in the built-in skin, which every player has. A test in the client keeps them in step with it.
var (
	Colours = []string{
		"ink", "dim", "faint", "accent", "good", "alarm", "whisper", "party", "global", "shade", "panel", "well", "raised",
	}
	Fonts = []string{
		"logo", "heading", "body", "strong", "caption", "small", "problem", "chat", "name", "button", "button-primary", "tooltip",
		"tooltip-title", "tooltip-facts", "tooltip-hint", "slot-count", "slot-label", "floating", "over-world", "map-initial",
	}
	Parts = []string{
		"window", "veil", "close", "grip", "card", "pill", "line", "banner", "tooltip", "keycap", "none", "button", "button-primary",
		"choice-on", "hover", "pressed", "focus", "edit", "edit-focused", "selection", "caret", "check", "check-on", "track", "fill",
		"knob", "list", "row-selected", "scroll-track", "scroll-thumb", "tab-line", "tab-line-selected", "slot", "slot-hotbar",
		"slot-selected", "slot-badge", "wear-track", "inset", "knocked-out", "logo", "arrow", "health", "crosshair", "hit", "hurt",
		"pain", "map-base", "map-pack", "map-back", "map-rim", "map-self", "map-other", "map-home", "map-north",
	}
)

// Those that the client adds for a world's teams.
var teamColour = regexp.MustCompile(`^team-[1-8]$`)

var hexColour = regexp.MustCompile(`^#[0-9a-f]{6}([0-9a-f]{2})?$`)

func checkSkinName(e *markup.Element, attribute, what string, valid []string) {
	if word := e.Word(attribute); !slices.Contains(valid, word) {
		e.FailAt(attribute, attribute+": "+spelling.Unknown(what, word, valid))
	}
}

func checkColour(e *markup.Element) {
	word := e.Word("colour")
	if !hexColour.MatchString(word) && !teamColour.MatchString(word) && !slices.Contains(Colours, word) {
		e.FailAt("colour", spelling.Unknown("colour", word, Colours)+", or write #rrggbb or #rrggbbaa")
	}
}
