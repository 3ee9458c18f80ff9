package stock

// Events are what a client can show and sound of a thing or a character. It ignores others.
const (
	Swing  = "swing"  // strikes with what it holds, bites, or rings
	Hit    = "hit"    // flinches, or shakes and sheds chips
	Fall   = "fall"   // is felled or defeated
	Eat    = "eat"    // eats what it holds
	Build  = "build"  // has just been placed
	Gain   = "gain"   // has got something, which the event's text names
	Cheer  = "cheer"  // has achieved something
	Harmed = "harmed" // has lost as much health as the event's text says
	Float  = "float"  // the event's text rises from it
)

// Parts of the HUD that a game can choose.
const (
	HUDHealth  = "health"
	HUDLevel   = "level"
	HUDMinimap = "minimap"
	HUDMatch   = "match" // team scores, the objective, the scoreboard and the blaster's charge
	HUDFeed    = "feed"
	HUDHotbar  = "hotbar"
)

// HUDParts are all of those.
var HUDParts = []string{HUDHealth, HUDLevel, HUDMinimap, HUDMatch, HUDFeed, HUDHotbar}

// Step is no event, but content can give it a sound as it does those.
const Step = "step"

// Styles are the ways in which the built-in person can wear its hair.
var Styles = []string{"short", "long", "bearded", "bun", "bald"}

// PersonTints are the parts of that model whose colours can be chosen.
var PersonTints = []string{"skin", "hair", "shirt", "trousers"}
