// Package stock lists what every client has built in: models, events and parts of the HUD. Content names them, servers
// check those names, and the client makes them.
package stock

// Model is the measure of a built-in model at size 1, in metres. It stands on y = 0, and faces north (-z).
type Model struct {
	Width, Height, Depth float32 // along x, y and z; for a tree, the width and depth are its trunk's
	// Boxes, unless they are nil, are its solid parts, each as its low and its high corner. Otherwise it is one box.
	Boxes [][2][3]float32
}

// hutBoxes are three walls, a fourth with a doorway, and a ceiling. Walls go below ground, to stand on a slope.
var hutBoxes = [][2][3]float32{
	{{-2.5, -1, -2.5}, {-2.25, 2.75, 2.5}},
	{{2.25, -1, -2.5}, {2.5, 2.75, 2.5}},
	{{-2.5, -1, 2.25}, {2.5, 2.75, 2.5}},
	{{-2.5, -1, -2.5}, {-0.75, 2.75, -2.25}},
	{{0.75, -1, -2.5}, {2.5, 2.75, -2.25}},
	{{-2.5, 2.5, -2.5}, {2.5, 2.75, 2.5}},
}

// small is the measure of something that is carried, as it lies on the ground.
var small = Model{Width: 0.5, Height: 0.375, Depth: 0.5}

// Models are the built-in models, by name.
var Models = map[string]Model{
	// What grows.
	"pine":      {Width: 0.625, Height: 8, Depth: 0.625},
	"oak":       {Width: 0.625, Height: 6, Depth: 0.625},
	"stump":     {Width: 0.625, Height: 0.625, Depth: 0.625},
	"rock":      {Width: 1.375, Height: 1.125, Depth: 1.375},
	"ore":       {Width: 1.375, Height: 1.125, Depth: 1.375},
	"rubble":    {Width: 1.375, Height: 0.25, Depth: 1.375},
	"bush":      {Width: 1.25, Height: 1, Depth: 1.25},
	"bare-bush": {Width: 1.25, Height: 1, Depth: 1.25},
	"flax":      {Width: 0.75, Height: 0.875, Depth: 0.75},
	"mushroom":  {Width: 0.5, Height: 0.375, Depth: 0.5},
	"sprout":    {Width: 1, Height: 0.25, Depth: 1},
	"wheat":     {Width: 1, Height: 1, Depth: 1},

	// What walks.
	"deer":   {Width: 0.625, Height: 1.625, Depth: 1.625},
	"wolf":   {Width: 0.5, Height: 1, Depth: 1.375},
	"boar":   {Width: 0.625, Height: 0.875, Depth: 1.25},
	"rabbit": {Width: 0.375, Height: 0.5, Depth: 0.5},
	"person": {Width: 0.625, Height: 1.8125, Depth: 0.625},

	// What is built.
	"chest":     {Width: 1, Height: 0.75, Depth: 0.625},
	"workbench": {Width: 1.625, Height: 1, Depth: 0.75},
	"campfire":  {Width: 1.125, Height: 0.5, Depth: 1.125},
	"furnace":   {Width: 1.25, Height: 1.75, Depth: 1.25},
	"bed":       {Width: 1.125, Height: 0.625, Depth: 2},
	"table":     {Width: 1.25, Height: 0.8125, Depth: 0.875},
	"chair":     {Width: 0.5, Height: 1, Depth: 0.5},
	"lantern":   {Width: 0.25, Height: 2.25, Depth: 0.25},
	"wall":      {Width: 3, Height: 2.5, Depth: 0.25},
	"fence":     {Width: 3, Height: 1.125, Depth: 0.125},
	"hut":       {Width: 5, Height: 4.25, Depth: 5, Boxes: hutBoxes},
	"stall":     {Width: 2.75, Height: 2.625, Depth: 1, Boxes: [][2][3]float32{{{-1.375, -1, -0.5}, {1.375, 1, 0.5}}}},
	"well":      {Width: 1.75, Height: 2.625, Depth: 1.75},
	"signpost":  {Width: 0.25, Height: 2, Depth: 0.25},
	"bell":      {Width: 1.25, Height: 2.5, Depth: 0.5},

	// What is carried.
	"sack":    small,
	"log":     small,
	"plank":   small,
	"stone":   small,
	"nugget":  small,
	"ingot":   small,
	"coin":    small,
	"berries": small,
	"meat":    small,
	"roast":   small,
	"hide":    small,
	"fibre":   small,
	"rope":    small,
	"seeds":   small,
	"bread":   small,
	"bowl":    small,
	"tunic":   small,
	"cap":     small,
	"axe":     small,
	"pickaxe": small,
	"hammer":  small,
	"sword":   small,
	"spear":   small,
	"blaster": small,
}
