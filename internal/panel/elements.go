package panel

// Common are the attributes of every element.
var Common = []string{
	"width", "height", "grow", "anchor", "x", "y", "padding", "padding-x", "padding-y",
	"background", "opacity", "tooltip", "visible", "enabled", "on-submit", "on-cancel",
}

// Elements are those that a panel may hold, each with its own attributes. None takes typing or sets a value.
// A test in the client keeps this in step with the GUI.
var Elements = map[string][]string{
	"panel":    {"clip"},
	"column":   {"gap", "align"},
	"row":      {"gap", "align"},
	"scroll":   {"gap", "align"},
	"tabs":     {"font", "focus"},
	"tab":      {"gap", "align", "title"},
	"window":   {"gap", "align", "title", "font", "on-close", "modal", "movable", "resizable", "min-width", "min-height"},
	"label":    {"text", "font", "colour", "align", "wrap", "lines"},
	"image":    {"part", "colour"},
	"icon":     {"kind"},
	"arrow":    {"to-x", "to-z", "colour"},
	"distance": {"to-x", "to-z", "font", "colour"},
	"progress": {"value", "max", "colour"},
	"button":   {"text", "font", "primary", "on-click", "focus"},
}

var flag = []string{"true", "false"}

// Words are what each attribute that takes one of a few words can be.
var Words = map[string][]string{
	"anchor":    {"top-left", "top", "top-right", "left", "centre", "center", "right", "bottom-left", "bottom", "bottom-right"},
	"align":     {"left", "centre", "center", "right"},
	"clip":      flag,
	"modal":     flag,
	"movable":   flag,
	"primary":   flag,
	"resizable": flag,
	"wrap":      flag,
}

var containers = []string{"panel", "column", "row", "scroll", "tabs", "tab", "window"}

var required = map[string][]string{
	"tab":      {"title"},
	"image":    {"part", "width", "height"},
	"icon":     {"kind", "width", "height"},
	"arrow":    {"to-x", "to-z", "width", "height"},
	"distance": {"to-x", "to-z", "width", "height"},
	"progress": {"value"},
}
