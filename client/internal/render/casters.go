package render

import (
	"math/bits"

	"ridgeline/client/internal/geometry"
	"ridgeline/client/internal/model"
	"ridgeline/terrain"
)

// castMeshes has a model cast its shadow, more coarsely in each wider cascade.
func (b *builder) castMeshes(set geometry.CascadeSet, meshes *[model.Details]*model.Mesh, place *model.Transform, finest int) {
	for ; set != 0; set &= set - 1 {
		cascade := bits.TrailingZeros8(uint8(set))
		mesh := meshes[min(finest+cascade, model.Details-1)]
		b.points = mesh.AppendPlaced(b.points[:0], place)
		b.shadowMap.Add(1<<cascade, b.points, mesh.Indices)
	}
}

// catching returns the cascades that the shadow of an upright model may be seen in.
func (b *builder) catching(foot terrain.Vec3, height, radius float32) geometry.CascadeSet {
	return b.shadowMap.Catching(foot.Add(terrain.Vec3{Y: height / 2}), max(height/2, radius)+radius/3)
}

// castScenery adds the shadows of the world's buildings, trees and rocks.
func (s *scene) castScenery() {
	const longestShadow = 40 // metres; beyond the widest cascade, nothing further off is looked at
	land := s.frame.Land
	m := &s.builder.shadowMap
	for _, house := range land.houses.all {
		house.Cast(m)
	}

	reach := m.Reach()
	area := terrain.Box{Low: reach.Middle, High: reach.Middle}.Grown(reach.Radius)
	area = area.Union(area.Moved(m.Light.Scale(longestShadow)))
	for b := range land.blocksUnder(area) {
		if len(b.props) > 0 && m.MayCatch(b.bounds, tallestProp) {
			s.castProps(b.props)
		}
	}
}

func (s *scene) castProps(props []Prop) {
	b := &s.builder
	for i := range props {
		p := &props[i]
		if p.Hidden || p.felled {
			continue
		}
		shape := &s.planter.shapes[p.Kind][p.Variant]
		if set := b.catching(p.Place.Origin, shape.Height*p.Size, shape.Radius*p.Size); set != 0 {
			place := p.swayed(s.frame.Seconds)
			b.castMeshes(set, &shape.Meshes, &place, s.frame.Quality.shadowDetail)
		}
	}
}

// castThings adds the shadows of things, whether or not they are in view themselves.
func (s *scene) castThings(things []Thing) {
	b := &s.builder
	for i := range things {
		t := &things[i]
		if t.Hidden {
			continue
		}
		set := b.catching(t.Place.Origin, t.Shape.Height*t.Size, t.Shape.Radius*t.Size)
		switch {
		case set == 0:
		case t.Shape.Art != nil:
			b.castArt(s.frame, t, set)
		case t.Gait != nil:
			mesh := t.Shape.Meshes[1]
			b.points = mesh.AppendWalking(b.points[:0], t.Gait, t.Place)
			b.shadowMap.Add(set, b.points, mesh.Indices)
		default:
			place := t.swayed(s.frame.Seconds)
			b.castMeshes(set, &t.Shape.Meshes, &place, s.frame.Quality.shadowDetail)
		}
	}
}

// castFigure adds the shadow of one that is drawn at some level of detail.
func (b *builder) castFigure(f *Frame, set geometry.CascadeSet, who *Figure, stance *model.Stance, detail int) {
	if f.Quality.fineShadows {
		b.castSkinned(set, b.body(who)[detail], stance)
		return
	}
	b.castSkinned(set&geometry.NearestCascade, b.body(who)[min(detail+1, model.Details-1)], stance)
	b.castSkinned(set&^geometry.NearestCascade, b.silhouette, stance)
}

func (b *builder) castSkinned(set geometry.CascadeSet, mesh *model.Mesh, stance *model.Stance) {
	if set != 0 {
		b.points = mesh.AppendSkinned(b.points[:0], stance)
		b.shadowMap.Add(set, b.points, mesh.Indices)
	}
}

// castSelf adds the shadow of whoever the eye belongs to, who is not drawn.
func (b *builder) castSelf(f *Frame) {
	who := f.Hand
	if who == nil || who.Body != nil {
		return
	}
	const height, radius = 1.8, 0.5
	pose := who.Pose()
	stance := pose.At(model.Placed(who.Feet, who.Yaw, 1))
	b.castSkinned(b.catching(who.Feet, height, radius), b.body(who)[1], &stance)
}
