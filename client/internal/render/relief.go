package render

import (
	"image"
	"math"

	"github.com/hajimehoshi/ebiten/v2"

	"ridgeline/shared/building"
	"ridgeline/shared/world"
	"ridgeline/terrain"
)

// maxReliefSide is a texture that every GPU takes and that bakes in about a second.
const maxReliefSide = 2400

// The channels of a relief's texel that shadows darken.
const (
	sunChannel  = 2
	openChannel = 3
)

// relief is the ground's lighting, baked from its finest samples so that it does
// not change with the level of detail. A texel holds the normal's x and z, the
// sunlight, and how open the sky is.
type relief struct {
	texels         *image.RGBA
	origin         terrain.Vec3
	texelsPerMetre float32
	uploaded       *ebiten.Image
}

func newRelief(f *terrain.Heightfield, origin terrain.Vec3) *relief {
	cols, rows := f.Size()
	step := (max(cols, rows)-2)/(maxReliefSide-1) + 1
	width := (cols-2)/step + 2
	depth := (rows-2)/step + 2
	metres := f.CellSize() * float32(step)
	r := &relief{texels: image.NewRGBA(image.Rect(0, 0, width, depth)), origin: origin, texelsPerMetre: 1 / metres}
	height := func(x, y int) float32 { return f.Sample(x*step, y*step) }

	// The shadow's top edge is carried from the south-west, one diagonal step a row.
	fall := metres * sun.Y / sun.Z
	shadow := make([]float32, width+1)
	next := make([]float32, width+1)
	for i := range shadow {
		shadow[i], next[i] = -math.MaxFloat32, -math.MaxFloat32
	}
	for y := depth - 1; y >= 0; y-- {
		for x := range width {
			h := height(x, y)
			top := shadow[x] - fall
			next[x+1] = top
			if h > top {
				next[x+1] = h
			}
			normal := terrain.Vec3{X: height(x-1, y) - height(x+1, y), Y: 2 * metres, Z: height(x, y-1) - height(x, y+1)}.Unit()
			// Ground lower than the mean of what is around it lies in a hollow.
			hollow := (height(x-4, y-4)+height(x+4, y-4)+height(x-4, y+4)+height(x+4, y+4)-4*h)/(23*metres) +
				(height(x-18, y)+height(x+18, y)+height(x, y-18)+height(x, y+18)-4*h)/(72*metres)
			texel := r.texels.Pix[r.texels.PixOffset(x, y):][:4]
			texel[0] = byte(127.5*normal.X + 127.9)
			texel[1] = byte(127.5*normal.Z + 127.9)
			texel[sunChannel] = byte(255 * smoothstep(1-(top-h)/(2.5*metres)))
			texel[openChannel] = byte(255 - 95*smoothstep(0.3+1.5*hollow))
		}
		shadow, next = next, shadow
	}
	return r
}

func (r *relief) texel(x, z float32) (float32, float32) {
	return (x - r.origin.X) * r.texelsPerMetre, (z - r.origin.Z) * r.texelsPerMetre
}

func (r *relief) sunlight(at terrain.Vec3) float32 {
	x, y := r.texel(at.X, at.Z)
	return float32(r.texels.RGBAAt(int(x+0.5), int(y+0.5)).B) / 255
}

// shade adds a prop's shadow, and the gloom under it.
func (r *relief) shade(p world.Prop) {
	blot := func(channel int, height, radius, strength float32) {
		x, y := r.texel(p.X-sun.X/sun.Y*height*p.Size, p.Z-sun.Z/sun.Y*height*p.Size)
		radius = radius*p.Size*r.texelsPerMetre + 0.5
		area := image.Rect(int(x-radius), int(y-radius), int(x+radius)+2, int(y+radius)+2).Intersect(r.texels.Rect)
		for row := area.Min.Y; row < area.Max.Y; row++ {
			for col := area.Min.X; col < area.Max.X; col++ {
				level := &r.texels.Pix[r.texels.PixOffset(col, row)+channel]
				away := terrain.Vec3{X: float32(col) - x, Z: float32(row) - y}.Len()
				*level = byte(float32(*level) * (1 - strength*smoothstep(radius-away)))
			}
		}
	}
	switch p.Kind {
	case world.Pine:
		for tier := range 4 {
			blot(sunChannel, 1.3+1.25*float32(tier), 1.9-0.45*float32(tier), 0.75)
		}
		blot(openChannel, 0, 2.2, 0.16)
	case world.Broadleaf:
		blot(sunChannel, 2.4, 2.1, 0.7)
		blot(sunChannel, 3.5, 1.9, 0.7)
		blot(openChannel, 0, 1.8, 0.14)
	case world.Boulder:
		blot(sunChannel, 0.7, 1.3, 0.8)
		blot(openChannel, 0, 1.5, 0.25)
	case world.Stone:
	}
}

// shadeSite adds the buildings' shadows, and the gloom at the foot of their walls.
func (r *relief) shadeSite(w *world.World, machines *building.Machines) {
	const soft = 0.4 // metres over which a shadow's edge fades
	for _, b := range w.Site.Buildings {
		toSun := sun.Scale(3 * (b.Bounds.High.Y - b.Bounds.Low.Y) / sun.Y) // ground that falls away lengthens a shadow
		area := b.Bounds.Union(b.Bounds.Moved(toSun.Scale(-1)))
		left, top := r.texel(area.Low.X, area.Low.Z)
		right, bottom := r.texel(area.High.X, area.High.Z)
		texels := image.Rect(int(left), int(top), int(right)+1, int(bottom)+1).Intersect(r.texels.Rect)
		for i := range texels.Dx() * texels.Dy() {
			col := texels.Min.X + i%texels.Dx()
			row := texels.Min.Y + i/texels.Dx()
			p := r.origin.Add(terrain.Vec3{X: float32(col), Z: float32(row)}.Scale(1 / r.texelsPerMetre))
			p.Y = w.Ground.Height(p.X, p.Z) + 0.2
			texel := r.texels.Pix[r.texels.PixOffset(col, row):]
			lit := 0
			for _, shift := range [...]terrain.Vec3{{X: soft}, {X: -soft}, {Z: soft}, {Z: -soft}} {
				if from := p.Add(shift); !w.Site.Hides(from, from.Add(toSun), machines, 0) {
					lit++
				}
			}
			texel[sunChannel] = byte(int(texel[sunChannel]) * lit / 4)
			if b.Bounds.Grown(-1).Holds(p.Add(terrain.Vec3{Y: 1.5})) {
				texel[openChannel] = byte(int(texel[openChannel]) * 5 / 6)
			}
		}
	}
}

func (r *relief) image() *ebiten.Image {
	if r.uploaded == nil {
		r.uploaded = Resized(nil, r.texels.Rect)
		r.uploaded.WritePixels(r.texels.Pix)
	}
	return r.uploaded
}
