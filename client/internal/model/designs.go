package model

// The colours that the stock models share, so that they belong together.
var (
	bark     = rgb(0x6b4a32)
	oldWood  = rgb(0x75502f)
	timber   = rgb(0xa87644)
	cutWood  = rgb(0xe6c48a)
	granite  = rgb(0x9d9a93)
	iron     = rgb(0x50545e)
	brass    = rgb(0xe8b83c)
	straw    = rgb(0xdcbc66)
	linen    = rgb(0xf4ead2)
	leather  = rgb(0x66422a)
	foliage  = rgb(0x4f9140)
	soil     = rgb(0x6e4e34)
	charcoal = rgb(0x2b2523)
	tiles    = rgb(0xbf5a3c)
	// These shine.
	ember     = xyz(1.6, 0.6, 0.12)
	lamplight = xyz(1.7, 1.45, 0.7)
)

var (
	tree     = Traits{Tree: true, Plumb: true}
	plant    = Traits{Stuff: Leaves}
	growing  = Traits{Stuff: Leaves, Sways: true}
	mineral  = Traits{Stuff: Stone}
	joinery  = Traits{Shadow: BoxShadow}
	walling  = Traits{Shadow: BoxShadow, Plumb: true}
	openwork = Traits{Shadow: ThinShadow, Plumb: true}
	tool     = Traits{Tool: true}
)

// designs has an entry for each of stock.Models.
var designs = map[string]design{
	"pine":      {main: 0x38764a, form: pineTree, Traits: tree},
	"oak":       {main: 0x6a9c3c, form: oakTree, Traits: tree},
	"stump":     {main: 0x6b4a32, form: stump},
	"rock":      {main: 0xa5a29b, form: boulder, Traits: mineral},
	"ore":       {main: 0xd9803f, form: ore, Traits: mineral},
	"rubble":    {main: 0x96948f, form: rubble, Traits: mineral},
	"bush":      {main: 0xd8334a, form: berryBush, Traits: growing},
	"bare-bush": {main: 0x4f9140, form: bareBush, Traits: growing},
	"flax":      {main: 0x7fa3f5, form: flax, Traits: growing},
	"mushroom":  {main: 0xd2452f, form: mushrooms, Traits: plant},
	"sprout":    {main: 0x8fce4e, form: sprouts, Traits: plant},
	"wheat":     {main: 0xeac457, form: wheat, Traits: growing},

	"deer":   {main: 0xb97d45, form: deer, Traits: Traits{Stuff: Flesh, Breed: &deerBreed}},
	"wolf":   {main: 0x7f838c, form: wolf, Traits: Traits{Stuff: Flesh, Breed: &wolfBreed}},
	"boar":   {main: 0x6a4e3c, form: boar, Traits: Traits{Stuff: Flesh, Breed: &boarBreed}},
	"rabbit": {main: 0xc4a582, form: rabbit, Traits: Traits{Stuff: Flesh, Breed: &rabbitBreed}},
	"person": {main: 0x4f7fb5, form: villager, Traits: Traits{Stuff: Flesh, Person: true, Plumb: true}},

	"chest":     {main: 0xa86e38, form: chest, Traits: joinery},
	"workbench": {main: 0xc4935a, form: workbench, Traits: Traits{Shadow: ThinShadow}},
	"campfire": {main: 0x9d9a93, form: campfire, Traits: Traits{
		Fire:  Fire{At: xyz(0, 0.1, 0), Flame: 0.7, Glow: 0.8, Smoke: 0.8},
		Light: Light{At: xyz(0, 0.9, 0), Reach: 10},
	}},
	"furnace": {main: 0xa39a8e, form: furnace, Traits: Traits{
		Stuff: Stone,
		Plumb: true,
		Fire:  Fire{At: xyz(0, 0.3, -0.5), Flame: 0.36, Glow: 0.45, Smoke: 1.75},
		Light: Light{At: xyz(0, 0.5, -1), Reach: 4},
	}},
	"bed":   {main: 0xb8453c, form: bed, Traits: joinery},
	"table": {main: 0xc4935a, form: table, Traits: Traits{Shadow: ThinShadow}},
	"chair": {main: 0xc4935a, form: chair, Traits: Traits{Shadow: ThinShadow}},
	"lantern": {main: 0x75502f, form: lantern, Traits: Traits{
		Shadow: ThinShadow,
		Plumb:  true,
		Fire:   Fire{At: xyz(0, 1.98, 0), Glow: 0.5},
		Light:  Light{At: xyz(0, 1.98, 0), Reach: 7},
	}},
	"wall":  {main: 0xa87644, form: wall, Traits: walling},
	"fence": {main: 0xb98a55, form: fence, Traits: openwork},
	"hut": {main: 0xb07c48, form: hut, inside: hutInside, Traits: Traits{
		Shadow: RoomShadow,
		Plumb:  true,
		Light:  Light{At: xyz(0, 1.3, -2.6), Reach: 4.5}, // from its doorway
	}},
	"stall":    {main: 0xcf4a3c, form: stall, Traits: openwork},
	"well":     {main: 0xaaa59b, form: well, Traits: Traits{Stuff: Stone, Plumb: true}},
	"signpost": {main: 0xd8b072, form: signpost, Traits: openwork},
	"bell":     {main: 0xe0ac3a, form: bell, Traits: Traits{Stuff: Bronze, Shadow: ThinShadow, Plumb: true}},

	"sack":    {main: 0xcfae74, form: sack, Traits: plant},
	"log":     {main: 0x8a5c38, form: logs},
	"plank":   {main: 0xd6a868, form: planks},
	"stone":   {main: 0xa5a29b, form: stones, Traits: mineral},
	"nugget":  {main: 0xd9803f, form: nugget, Traits: mineral},
	"ingot":   {main: 0xbfc6d0, form: ingots, Traits: mineral},
	"coin":    {main: 0xe6ac2e, form: coins, Traits: mineral},
	"berries": {main: 0xd8334a, form: berries, Traits: plant},
	"meat":    {main: 0xd4545a, form: meat, Traits: plant},
	"roast":   {main: 0xa85a28, form: roast, Traits: plant},
	"hide":    {main: 0xb5824e, form: hide, Traits: plant},
	"fibre":   {main: 0xbfc46e, form: fibre, Traits: plant},
	"rope":    {main: 0xd2b376, form: rope, Traits: plant},
	"seeds":   {main: 0xe3c06a, form: seeds, Traits: plant},
	"bread":   {main: 0xd4923f, form: bread, Traits: plant},
	"bowl":    {main: 0xd0772f, form: bowl},
	"tunic":   {main: 0xa06c3c, form: tunic, Traits: plant},
	"cap":     {main: 0xa06c3c, form: hat, Traits: plant},
	"axe":     {main: 0xbfc6d0, form: axe, Traits: tool},
	"pickaxe": {main: 0xbfc6d0, form: pickaxe, Traits: tool},
	"hammer":  {main: 0x9aa0aa, form: hammer, Traits: tool},
	"sword":   {main: 0xd5dce4, form: sword, Traits: tool},
	"spear":   {main: 0xbfc6d0, form: spear, Traits: tool},
	"blaster": {main: 0xff6b29, form: pistol, Traits: tool},
}
