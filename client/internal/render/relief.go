package render

import (
	"image"
	"sync"

	"github.com/hajimehoshi/ebiten/v2"

	"ridgeline/shared/building"
	"ridgeline/shared/world"
	"ridgeline/terrain"
)

const (
	// maxReliefSide is a texture that every GPU takes and that bakes in about a second.
	maxReliefSide = 2400
	// penumbra is the climb over which the sun comes out from behind a hill, in quarter turns. landscape.kage has it too.
	penumbra = 0.05
	// gloomMetres is further than the gloom under any prop reaches from it.
	gloomMetres = 4
)

// The channels of a relief's texel that change.
const (
	horizonChannel = 2
	openChannel    = 3
)

// heightGrid is a heightfield thinned to a relief's texels.
type heightGrid struct {
	field              *terrain.Heightfield
	width, depth, step int
	metres             float32 // between texels
}

func (g *heightGrid) height(x, y int) float32 { return g.field.Sample(x*g.step, y*g.step) }

// relief is what the ground's lighting needs at any hour, baked from its finest samples so that it does not change with
// the level of detail. A texel holds the normal's x and z, the horizon on the side that the sun is on, and how open the sky is.
type relief struct {
	texels         *image.RGBA
	origin         terrain.Vec3
	texelsPerMetre float32
	setting        bool   // the side whose horizons are in the texels
	otherSide      []byte // the rest of the horizons
	bare           []byte // how open the sky would be with no props

	uploaded *ebiten.Image
	stale    bool // all of that is out of date
}

func newRelief(f *terrain.Heightfield, origin terrain.Vec3) *relief {
	cols, rows := f.Size()
	step := (max(cols, rows)-2)/(maxReliefSide-1) + 1
	g := &heightGrid{field: f, width: (cols-2)/step + 2, depth: (rows-2)/step + 2, step: step, metres: f.CellSize() * float32(step)}
	r := &relief{
		texels:         image.NewRGBA(image.Rect(0, 0, g.width, g.depth)),
		origin:         origin,
		texelsPerMetre: 1 / g.metres,
		setting:        true,
		bare:           make([]byte, g.width*g.depth),
		stale:          true,
	}
	var rising sync.WaitGroup
	rising.Go(func() { r.otherSide = g.horizons(false) })
	setting := g.horizons(true)
	for i, horizon := range setting {
		normal, open := g.surroundings(i%g.width, i/g.width)
		texel := r.texels.Pix[4*i:][:4]
		texel[0] = byte(127.5*normal.X + 127.9)
		texel[1] = byte(127.5*normal.Z + 127.9)
		texel[horizonChannel] = horizon
		texel[openChannel] = open
		r.bare[i] = open
	}
	rising.Wait()
	return r
}

// surroundings returns the way that a texel faces, and how open the sky is there.
func (g *heightGrid) surroundings(x, y int) (normal terrain.Vec3, open byte) {
	h := g.height(x, y)
	normal = terrain.Vec3{X: g.height(x-1, y) - g.height(x+1, y), Y: 2 * g.metres, Z: g.height(x, y-1) - g.height(x, y+1)}.Unit()
	// Ground lower than the mean of what is around it lies in a hollow.
	hollow := (g.height(x-4, y-4)+g.height(x+4, y-4)+g.height(x-4, y+4)+g.height(x+4, y+4)-4*h)/(23*g.metres) +
		(g.height(x-18, y)+g.height(x+18, y)+g.height(x, y-18)+g.height(x, y+18)-4*h)/(72*g.metres)
	return normal, byte(255 - 95*smoothstep(0.3+1.5*hollow))
}

// face brings in the horizons of one side. That is needed four times a day.
func (r *relief) face(setting bool) {
	if setting == r.setting {
		return
	}
	r.setting = setting
	r.stale = true
	for i := range r.otherSide {
		held := &r.texels.Pix[4*i+horizonChannel]
		*held, r.otherSide[i] = r.otherSide[i], *held
	}
}

func (r *relief) texel(x, z float32) (float32, float32) {
	return (x - r.origin.X) * r.texelsPerMetre, (z - r.origin.Z) * r.texelsPerMetre
}

// texelsIn returns those that cover a box on the map.
func (r *relief) texelsIn(b terrain.Box) image.Rectangle {
	left, top := r.texel(b.Low.X, b.Low.Z)
	right, bottom := r.texel(b.High.X, b.High.Z)
	return image.Rect(int(left), int(top), int(right)+2, int(bottom)+2).Intersect(r.texels.Rect)
}

// sunlight returns how much of the sun the hills let through to the ground at a point, when it has climbed so far.
func (r *relief) sunlight(at terrain.Vec3, climb float32) float32 {
	return sunlightOver(r.texels.Pix[4*r.nearest(at)+horizonChannel], climb)
}

func sunlightOver(horizon byte, climb float32) float32 {
	return min(max(0.5+(climb-float32(horizon)/255)/penumbra, 0), 1)
}

// nearest returns the number of a texel.
func (r *relief) nearest(at terrain.Vec3) int {
	x, y := r.texel(at.X, at.Z)
	size := r.texels.Rect.Max
	return min(max(int(y+0.5), 0), size.Y-1)*size.X + min(max(int(x+0.5), 0), size.X-1)
}

// horizons are a point's, on each side.
type horizons struct{ rising, setting byte }

func (r *relief) horizonsAt(at terrain.Vec3) horizons {
	i := r.nearest(at)
	held, other := r.texels.Pix[4*i+horizonChannel], r.otherSide[i]
	if r.setting {
		return horizons{rising: other, setting: held}
	}
	return horizons{rising: held, setting: other}
}

// glooms are the radius and the strength of the gloom under each kind of prop.
var glooms = [world.Stone + 1]struct{ radius, strength float32 }{
	world.Pine:      {2.2, 0.16},
	world.Broadleaf: {1.8, 0.14},
	world.Boulder:   {1.5, 0.25},
}

// darken adds the gloom under a prop, within some texels.
func (r *relief) darken(p *Prop, within image.Rectangle) {
	gloom := glooms[p.Kind]
	x, y := r.texel(p.Place.Origin.X, p.Place.Origin.Z)
	radius := gloom.radius*p.Size*r.texelsPerMetre + 0.5
	area := image.Rect(int(x-radius), int(y-radius), int(x+radius)+2, int(y+radius)+2).Intersect(within)
	for row := area.Min.Y; row < area.Max.Y; row++ {
		for col := area.Min.X; col < area.Max.X; col++ {
			away := terrain.Vec3{X: float32(col) - x, Z: float32(row) - y}.Len()
			darker := byte(float32(r.bare[row*r.texels.Rect.Dx()+col]) * (1 - gloom.strength*smoothstep(radius-away)))
			open := &r.texels.Pix[r.texels.PixOffset(col, row)+openChannel]
			*open = min(*open, darker)
		}
	}
}

// lighten takes away the gloom of all props from some texels.
func (r *relief) lighten(area image.Rectangle) {
	for row := area.Min.Y; row < area.Max.Y; row++ {
		for col := area.Min.X; col < area.Max.X; col++ {
			r.texels.Pix[r.texels.PixOffset(col, row)+openChannel] = r.bare[row*r.texels.Rect.Dx()+col]
		}
	}
}

// darkenSite adds the gloom at the foot of the buildings' walls. It must come before the props'.
func (r *relief) darkenSite(site *building.Site) {
	for _, b := range site.Buildings {
		area := r.texelsIn(b.Bounds.Grown(-1.5))
		for row := area.Min.Y; row < area.Max.Y; row++ {
			for col := area.Min.X; col < area.Max.X; col++ {
				open := &r.bare[row*r.texels.Rect.Dx()+col]
				*open -= *open / 6
			}
		}
		r.lighten(area)
	}
}

func (r *relief) image() *ebiten.Image {
	if r.stale {
		r.stale = false
		r.uploaded = Resized(r.uploaded, r.texels.Rect)
		r.uploaded.WritePixels(r.texels.Pix)
	}
	return r.uploaded
}

// upload sends some texels that have changed.
func (r *relief) upload(area image.Rectangle) {
	var pixels []byte
	for row := area.Min.Y; row < area.Max.Y; row++ {
		pixels = append(pixels, r.texels.Pix[r.texels.PixOffset(area.Min.X, row):][:4*area.Dx()]...)
	}
	if part, ok := r.image().SubImage(area).(*ebiten.Image); ok && !area.Empty() {
		part.WritePixels(pixels)
	}
}
