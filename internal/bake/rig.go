package bake

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"ridgeline/internal/affine"
	"ridgeline/internal/art"
	"ridgeline/internal/gltf"
)

// rig is how a file's nodes become bones. Only those that an animation moves, and that move something, do.
type rig struct {
	treatments map[*gltf.Node]treatment
	anchors    map[*gltf.Node]art.Joint // where each node is fixed
	boneNodes  []*gltf.Node             // by bone; nil for the first
	joints     map[art.Joint]uint8      // the places of the model's
	hand       *gltf.Node
}

func (b *baker) findBones() error {
	animated := map[*gltf.Node]bool{}
	for state := range art.States {
		for _, c := range b.animation(state).Channels {
			animated[c.Node] = true
		}
	}
	needed := b.neededNodes()
	b.anchors = map[*gltf.Node]art.Joint{nil: {Offset: affine.Identity}}
	b.joints = map[art.Joint]uint8{}
	b.boneNodes = []*gltf.Node{nil}
	b.model.Bones = []art.Bone{{Base: affine.Identity}}
	for _, n := range b.file.Nodes {
		parent := b.anchors[n.Parent]
		if !animated[n] || !needed[n] {
			b.anchors[n] = art.Joint{Bone: parent.Bone, Offset: parent.Offset.After(&n.Local)}
			continue
		}
		if len(b.model.Bones) == art.MaxBones {
			return fmt.Errorf("its animations move over %d bones; export only the bones that deform it", art.MaxBones-1)
		}
		b.anchors[n] = art.Joint{Bone: uint8(len(b.model.Bones)), Offset: affine.Identity}
		b.boneNodes = append(b.boneNodes, n)
		b.model.Bones = append(b.model.Bones, art.Bone{Parent: parent.Bone, Base: parent.Offset})
	}
	return nil
}

// neededNodes returns those that place a vertex which is shown, or the hand. It notes each node's treatment on the way.
func (b *baker) neededNodes() map[*gltf.Node]bool {
	needed := map[*gltf.Node]bool{}
	b.treatments = map[*gltf.Node]treatment{}
	for _, n := range b.file.Nodes {
		b.treatments[n] = b.treat(n.Name, b.treatments[n.Parent])
		if b.Hand != "" && n.Name == b.Hand && (b.hand == nil || b.hand.Primitives != nil) { // a bone may share a mesh's name
			b.hand = n
		}
		if b.treatments[n].hidden {
			continue
		}
		for _, p := range n.Primitives {
			for i := range p.Vertices {
				markMovers(needed, n, &p.Vertices[i])
			}
		}
	}
	needed[b.hand] = true
	for _, n := range slices.Backward(b.file.Nodes) {
		needed[n.Parent] = needed[n.Parent] || needed[n]
	}
	return needed
}

func isSkinned(n *gltf.Node, v *gltf.Vertex) bool {
	return n.Skin != nil && slices.Max(v.Weights[:]) > 0
}

func markMovers(movers map[*gltf.Node]bool, n *gltf.Node, v *gltf.Vertex) {
	if !isSkinned(n, v) {
		movers[n] = true
		return
	}
	for i, weight := range v.Weights {
		if weight > 0 {
			movers[n.Skin.Joints[v.Joints[i]]] = true
		}
	}
}

// animation returns an empty one for a state that has none.
func (b *baker) animation(s art.State) *gltf.Animation {
	return cmp.Or(b.file.Animation(b.Animations[s]), &gltf.Animation{})
}

// joint returns a joint's place among the model's, to which it is added if need be.
func (b *baker) joint(j art.Joint) uint8 {
	place, known := b.joints[j]
	if !known && len(b.model.Joints) <= art.MaxJoints { // one too many is enough to be refused
		place = uint8(len(b.model.Joints))
		b.joints[j] = place
		b.model.Joints = append(b.model.Joints, j)
	}
	return place
}

// bind returns a vertex of a node as a point, and the matrix that has been applied to it. What does not bend is moved into its
// bone's space, so that it needs no joint of its own.
func (b *baker) bind(n *gltf.Node, v *gltf.Vertex) (art.Point, affine.Matrix) {
	if !isSkinned(n, v) {
		anchor := b.anchors[n]
		joint := b.joint(art.Joint{Bone: anchor.Bone, Offset: affine.Identity})
		return art.Point{At: anchor.Offset.Apply(v.Position), Joints: [4]uint8{joint}, Weights: [4]uint8{255}}, anchor.Offset
	}

	order := []int{0, 1, 2, 3}
	slices.SortStableFunc(order, func(i, j int) int { return cmp.Compare(v.Weights[j], v.Weights[i]) })
	var sum float64
	for _, weight := range v.Weights {
		sum += float64(max(weight, 0))
	}
	p := art.Point{At: v.Position, Weights: [4]uint8{255}}
	for place, i := range order {
		weight := uint8(math.Round(255 * float64(max(v.Weights[i], 0)) / sum))
		if weight == 0 {
			break
		}
		anchor := b.anchors[n.Skin.Joints[v.Joints[i]]]
		anchor.Offset = anchor.Offset.After(&n.Skin.InverseBinds[v.Joints[i]])
		p.Joints[place] = b.joint(anchor)
		if place > 0 {
			p.Weights[place] = weight
			p.Weights[0] -= weight
		}
	}
	return p, affine.Identity
}

// fitHand must follow the setting of the model's size, since the hand's shift is in metres.
func (b *baker) fitHand() {
	if b.hand == nil {
		return
	}
	m := b.model
	m.HasHand = true
	m.Hand = b.anchors[b.hand]
	measuring := art.Model{Bones: m.Bones, Joints: []art.Joint{m.Hand}, Clips: m.Clips}
	metresPerUnit := measuring.Frame(art.Idle, 0).Joints[0].Y.Len()
	grip := affine.Turning(b.HandTurn)
	grip.Origin = b.HandShift.Scale(1 / max(metresPerUnit, 1e-9))
	m.Hand.Offset = m.Hand.Offset.After(&grip)
}
