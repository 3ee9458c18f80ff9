package content

import (
	"io/fs"
	"os"

	"ridgeline/internal/stock"
	"ridgeline/shared/protocol"
)

// Model is a table [model.NAME]: a glTF file, and how the game uses it.
type Model struct {
	File   string    `toml:"file"`
	Scale  float32   `toml:"scale"`
	Height float32   `toml:"height"`
	Turn   float32   `toml:"turn"`
	Box    []float32 `toml:"box"` // width, height and depth
	Hide   []string  `toml:"hide"`
	// Tints has the parts that take each of the colours that can be chosen.
	Tints map[string][]string `toml:"tints"`
	// Animations and Strides are by state.
	Animations map[string]string  `toml:"animations"`
	Strides    map[string]float32 `toml:"strides"`
	Hand       string             `toml:"hand"`
	HandTurn   []float32          `toml:"hand_turn"`
	HandShift  []float32          `toml:"hand_shift"`
	StandIn    string             `toml:"stand_in"`

	tints   []string // the main one first
	measure stock.Model
	packed  []byte // nil if it has a mistake
}

// mainTint is the one that takes a kind's colour.
const mainTint = "main"

// Look is a table [look.NAME]: something that a player's character can look like.
type Look struct {
	Title string  `toml:"title"`
	Model string  `toml:"model"`
	Size  float32 `toml:"size"`
	Style string  `toml:"style"`
	// Colours has those that can be chosen, by the name of one of the model's tints.
	Colours map[string][]string `toml:"colours"`

	Name string `toml:"-"`
}

// Files are those of a game's art, as clients fetch them.
type Files map[protocol.Asset][]byte

// HasArt reports whether the game needs a client that knows of authors' models, sounds and looks.
func (c *Content) HasArt() bool { return len(c.Files)+len(c.Looks) > 0 }

// Disk is a content folder on disk. Load keeps each model in it to its own folder, which no symbolic link can lead out of.
type Disk string

// Open implements fs.FS.
func (d Disk) Open(name string) (fs.File, error) { return os.DirFS(string(d)).Open(name) }
