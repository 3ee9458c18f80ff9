package content

import (
	"fmt"
	"io/fs"
	"maps"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"ridgeline/internal/art"
	"ridgeline/internal/bake"
	"ridgeline/internal/gltf"
	"ridgeline/internal/stock"
	"ridgeline/shared/protocol"
	"ridgeline/terrain"
)

// model checks the name of a model, and returns it as the catalogue has it. A file's path will do for one that needs no table.
func (t table) model(key, name string) string {
	l := t.loader
	_, builtIn := stock.Models[name]
	if l.Models[name] == nil && !builtIn && strings.ContainsAny(name, `./\`) {
		name = path.Clean(strings.ReplaceAll(name, `\`, "/"))
		if l.Models[name] == nil || l.Models[name].packed == nil {
			l.Models[name] = &Model{File: name, StandIn: "sack"}
			l.bakeModel(t, key, l.Models[name], t.readModel(key, name), bake.Recipe{})
		}
	}
	m := l.Models[name]
	switch {
	case m != nil && m.packed != nil:
		l.used[name] = protocol.FileModel{Asset: l.addFile(m.packed), StandIn: m.StandIn}
	case m == nil && !builtIn:
		t.oneOf(key, "model", name, slices.AppendSeq(slices.Collect(maps.Keys(stock.Models)), maps.Keys(l.Models)))
	}
	return name
}

func (l *loader) addFile(file []byte) protocol.Asset {
	asset := protocol.AssetOf(file)
	l.Files[asset] = file
	return asset
}

// measure returns that of a model that has been checked.
func (l *loader) measure(name string) stock.Model {
	if m := l.Models[name]; m != nil {
		return m.measure
	}
	return stock.Models[name]
}

// filePath returns a path as a file system takes it, or complains and returns "".
func (t table) filePath(key, typed string) string {
	name := path.Clean(strings.ReplaceAll(typed, `\`, "/"))
	if !fs.ValidPath(name) || strings.Contains(name, ":") {
		t.fail(key, `%.80q is outside the content folder; copy the file into that, and give its path from there, such as "art/%s"`,
			typed, printable(path.Base(name)))
		return ""
	}
	return name
}

// readModel returns nil if it has complained.
func (t table) readModel(key, typed string) *gltf.File {
	l := t.loader
	name := t.filePath(key, typed)
	if name == "" {
		return nil
	}
	if l.lastRead.name == name { // tables for one file tend to be together
		return l.lastRead.file
	}
	folder, _ := fs.Sub(l.files, path.Dir(name)) // the path is valid
	if disk, ok := l.files.(Disk); ok {
		folder = gltf.Folder(filepath.Join(string(disk), filepath.FromSlash(path.Dir(name))))
	}
	file, err := gltf.Read(folder, path.Base(name))
	if err != nil {
		t.fail(key, "%s: %v", printable(name), l.elsewhere(name, err))
		return nil
	}
	l.lastRead.name = name
	l.lastRead.file = file
	return file
}

// elsewhere words a better error for a file that is in the content, but in another folder or another letter case.
func (l *loader) elsewhere(name string, err error) error {
	if _, statErr := fs.Stat(l.files, name); statErr == nil {
		return err
	}
	_ = fs.WalkDir(l.files, ".", func(other string, _ fs.DirEntry, _ error) error { // what cannot be read suggests nothing
		if strings.EqualFold(path.Base(other), path.Base(name)) {
			err = fmt.Errorf("there is no such file; try %q", other)
			return fs.SkipAll
		}
		return nil
	})
	return err
}

func (l *loader) settleModel(name string) {
	t := l.tables["model."+name]
	m := l.Models[name]
	t.name("", name)
	m.tints = slices.Sorted(maps.Keys(m.Tints))
	if i := slices.Index(m.tints, mainTint); i > 0 {
		m.tints[0], m.tints[i] = m.tints[i], m.tints[0]
	}
	recipe := settleSize(t, m)
	settleHand(t, m, &recipe)
	if !t.has("stand_in") {
		m.StandIn = "sack"
		if len(m.Animations) > 1 || m.Hand != "" {
			m.StandIn = "person"
		}
	}
	lookUp(t, "stand_in", "built-in model", m.StandIn, stock.Models)
	if !t.has("file") {
		t.fail("", `needs a file, such as file = "art/%s.glb"`, printable(name))
		return
	}
	file := t.readModel("file", m.File)
	if file == nil {
		return
	}
	if m.Hand != "" {
		t.inFile("hand", "bone", m.Hand, bake.Bones(file))
	}
	settleParts(t, m, bake.Parts(file), &recipe)
	settleAnimations(t, m, file, &recipe)
	l.bakeModel(t, "file", m, file, recipe)
}

func settleSize(t table, m *Model) bake.Recipe {
	number(t, "scale", &m.Scale, 1, 0.0001, 1000)
	number(t, "height", &m.Height, 0, 0.01, maxModelMetres)
	if t.has("scale") && t.has("height") {
		t.fail("scale", "a model has a scale or a height, not both")
	}
	number(t, "turn", &m.Turn, 0, -360, 360)
	box := t.triple("box", m.Box, 0.01, maxModelMetres)
	m.measure = stock.Model{Width: box.X, Height: box.Y, Depth: box.Z}
	return bake.Recipe{Scale: m.Scale, Height: m.Height, Turn: m.Turn}
}

func settleHand(t table, m *Model, recipe *bake.Recipe) {
	t.needs("hand_turn", m.Hand != "", "hand")
	t.needs("hand_shift", m.Hand != "", "hand")
	recipe.Hand = m.Hand
	recipe.HandTurn = t.triple("hand_turn", m.HandTurn, -360, 360)
	recipe.HandShift = t.triple("hand_shift", m.HandShift, -10, 10)
}

// triple checks a list of three numbers. It returns zeros for one that is not given.
func (t table) triple(key string, numbers []float32, least, most float32) terrain.Vec3 {
	if !t.has(key) {
		return terrain.Vec3{}
	}
	if len(numbers) != 3 {
		t.fail(key, "must be three numbers, for x, y and z, and has %d", len(numbers))
		return terrain.Vec3{}
	}
	for i := range numbers {
		number(t, key, &numbers[i], least, least, most)
	}
	return terrain.Vec3{X: numbers[0], Y: numbers[1], Z: numbers[2]}
}

// inFile checks that a name is among those that a model's file has.
func (t table) inFile(key, what, name string, valid []string) {
	if len(valid) == 0 {
		t.fail(key, "unknown %s %.60q; the file has none", what, name)
		return
	}
	t.oneOf(key, what, name, valid)
}

func settleParts(t table, m *Model, parts []string, recipe *bake.Recipe) {
	checked := func(key string, patterns []string) []string {
		patterns = t.list(key, patterns, maxPatterns)
		for _, pattern := range patterns {
			if !slices.ContainsFunc(parts, func(part string) bool { return bake.Matches(pattern, part) }) {
				t.inFile(key, "part", pattern, parts)
			}
		}
		return patterns
	}
	recipe.Hide = checked("hide", m.Hide)
	for _, name := range t.list("tints", m.tints, art.MaxTints) {
		t.name("tints."+name, name)
		recipe.Tints = append(recipe.Tints, checked("tints."+name, m.Tints[name]))
	}
}

func settleAnimations(t table, m *Model, file *gltf.File, recipe *bake.Recipe) {
	states := art.StateNames[:]
	for _, name := range inFileOrder(t.within("animations"), m.Animations) {
		t.oneOf("animations."+name, "state", name, states)
		t.inFile("animations."+name, "animation", m.Animations[name], file.AnimationNames())
		if state := slices.Index(states, name); state >= 0 {
			recipe.Animations[state] = m.Animations[name]
		}
	}
	gaits := states[art.Walk : art.Right+1]
	for _, name := range inFileOrder(t.within("strides"), m.Strides) {
		t.oneOf("strides."+name, "way of walking", name, gaits)
		if !slices.Contains(gaits, name) {
			continue
		}
		metres := m.Strides[name]
		number(t, "strides."+name, &metres, 0, 0.01, 100)
		t.needs("strides."+name, m.Animations[name] != "", "animations."+name)
		recipe.Metres[slices.Index(states, name)] = metres
	}
}

// bakeModel does nothing for a file that is nil.
func (l *loader) bakeModel(t table, key string, m *Model, file *gltf.File, recipe bake.Recipe) {
	if file == nil {
		return
	}
	l.baked++
	if l.baked > maxModels {
		t.fail(key, "the content is over the limit of %d models", maxModels)
		return
	}
	baked, err := bake.Bake(file, recipe)
	if err != nil {
		t.fail(key, "%s: %v", printable(m.File), err)
		return
	}
	packed := baked.Pack()
	l.modelBytes += baked.Bytes()
	switch {
	case len(packed) > maxModelBytes:
		t.fail(key, "it bakes to %d MiB, over the limit of %d; give it smaller textures", len(packed)>>20, maxModelBytes>>20)
		return
	case l.modelBytes > art.MaxGameBytes:
		t.fail(key, "with this, the models would take over %d MiB of a client's memory; use smaller textures", art.MaxGameBytes>>20)
		return
	}
	m.packed = packed
	if m.measure.Height == 0 {
		b := baked.Bounds(baked.Frame(art.Idle, 0))
		const thinnest = 0.125 // metres, so that something flat can be aimed at
		m.measure.Width = max(2*b.High.X, -2*b.Low.X, thinnest)
		m.measure.Height = max(b.High.Y, thinnest)
		m.measure.Depth = max(2*b.High.Z, -2*b.Low.Z, thinnest)
	}
}

// checkFit complains of a kind or a look that its model makes too large.
func (t table) checkFit(model string, size float32) {
	m := t.loader.measure(model)
	across := size * max(m.Width, m.Depth)
	tall := size * m.Height
	if across > maxModelAcross || tall > maxModelMetres {
		const problem = "it would be %.0f m across and %.0f m tall, over the limits of %d and %d; give its [model] table a height"
		t.fail("model", problem, across, tall, maxModelAcross, maxModelMetres)
	}
}
