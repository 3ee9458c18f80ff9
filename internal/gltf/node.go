package gltf

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"ridgeline/internal/affine"
	"ridgeline/terrain"
)

// Node is an object or a bone.
type Node struct {
	Name   string
	Parent *Node
	// Local is where it rests in its parent. TRS is the same, but for any shear in a matrix that the file gives.
	Local affine.Matrix
	TRS   affine.TRS
	// Primitives are nil for a node that is not in the scene. With a Skin, they follow its joints and not the node.
	Primitives []*Primitive
	Skin       *Skin
}

// Skin is the bones that move a mesh.
type Skin struct {
	Joints []*Node
	// InverseBinds take a vertex into the space of each joint.
	InverseBinds []affine.Matrix
}

func (r *reader) readNodes() error {
	if len(r.Nodes) > maxNodes {
		return fmt.Errorf("it has %d nodes, over the limit of %d", len(r.Nodes), maxNodes)
	}
	for i := range r.Nodes {
		r.nodes = append(r.nodes, newNode(&r.Nodes[i]))
	}
	for parent := range r.Nodes {
		for _, index := range r.Nodes[parent].Children {
			child, err := entry(r.nodes, "node", index)
			if err != nil {
				return fmt.Errorf("node %d: %w", parent, err)
			}
			if (*child).Parent != nil {
				return fmt.Errorf("node %d is a child twice over", index)
			}
			(*child).Parent = r.nodes[parent]
		}
	}

	// No node has two parents, so one that no root leads to is in a cycle, or under one.
	order := r.descendants(r.roots())
	if len(order) < len(r.nodes) {
		return errors.New("its nodes form a cycle: one is its own ancestor")
	}
	for _, index := range order {
		r.file.Nodes = append(r.file.Nodes, r.nodes[index])
	}
	return nil
}

func newNode(given *nodeJSON) *Node {
	n := &Node{Name: given.Name, TRS: affine.Unmoved}
	if given.Translation != nil {
		n.TRS.Translation = vec(given.Translation[:])
	}
	if given.Rotation != nil {
		n.TRS.Rotation = rotation(given.Rotation[:])
	}
	if given.Scale != nil {
		n.TRS.Scale = vec(given.Scale[:])
	}
	n.Local = n.TRS.Matrix()
	if given.Matrix != nil {
		n.Local = matrix(given.Matrix[:])
		n.TRS = n.Local.TRS() // the specification forbids animating such a node, but a file that does should not fall apart
	}
	return n
}

func vec(n []float32) terrain.Vec3 { return terrain.Vec3{X: n[0], Y: n[1], Z: n[2]} }

func rotation(n []float32) affine.Quaternion {
	return affine.Quaternion{X: n[0], Y: n[1], Z: n[2], W: n[3]}.Unit()
}

// matrix takes 16 numbers, a column at a time.
func matrix(n []float32) affine.Matrix {
	return affine.Matrix{X: vec(n), Y: vec(n[4:]), Z: vec(n[8:]), Origin: vec(n[12:])}
}

func (r *reader) roots() (roots []int) {
	for i, n := range r.nodes {
		if n.Parent == nil {
			roots = append(roots, i)
		}
	}
	return roots
}

// descendants returns some nodes and all that are under them, each once and after its parent.
func (r *reader) descendants(tops []int) (found []int) {
	seen := make([]bool, len(r.nodes))
	waiting := slices.Clone(tops)
	for len(waiting) > 0 {
		index := waiting[0]
		waiting = waiting[1:]
		if !seen[index] {
			seen[index] = true
			found = append(found, index)
			waiting = append(waiting, r.Nodes[index].Children...)
		}
	}
	return found
}

// readScene gives their meshes to the nodes of the file's chosen scene, or to all if it has no scenes.
func (r *reader) readScene() error {
	tops := r.roots()
	if len(r.Scenes) > 0 {
		scene, err := entry(r.Scenes, "scene", r.Scene)
		if err != nil {
			return err
		}
		tops = scene.Nodes
	}
	for _, index := range tops {
		if _, err := entry(r.nodes, "node", index); err != nil {
			return fmt.Errorf("scene %d: %w", r.Scene, err)
		}
	}
	for _, index := range r.descendants(tops) {
		if err := r.fillNode(r.nodes[index], &r.Nodes[index]); err != nil {
			return err
		}
	}

	joints := map[int]bool{}
	for _, skin := range r.Skins {
		for _, joint := range skin.Joints {
			joints[joint] = true
		}
	}
	r.file.Joints = len(joints)
	return nil
}

func (r *reader) fillNode(n *Node, given *nodeJSON) (err error) {
	if given.Mesh == nil {
		return nil
	}
	n.Primitives, err = once(r.meshes, r.Meshes, "mesh", *given.Mesh, r.readMesh)
	if err == nil && given.Skin != nil {
		n.Skin, err = once(r.skins, r.Skins, "skin", *given.Skin, r.readSkin)
	}
	if err != nil {
		return err
	}
	for _, p := range n.Primitives {
		if n.Skin != nil && p.jointsNeeded > len(n.Skin.Joints) {
			return fmt.Errorf("mesh %d uses joint %d, and its skin has only %d", *given.Mesh, p.jointsNeeded-1, len(n.Skin.Joints))
		}
		triangles := spend(&r.file.Triangles, len(p.Indices)/3, maxTriangles, "triangles")
		if err := cmp.Or(triangles, spend(&r.primitives, 1, maxPrimitives, "primitives")); err != nil {
			return err
		}
	}
	return nil
}

func (r *reader) readSkin(given *skinJSON) (*Skin, error) {
	s := &Skin{}
	for _, index := range given.Joints {
		joint, err := entry(r.nodes, "node", index)
		if err != nil {
			return nil, err
		}
		s.Joints = append(s.Joints, *joint)
		s.InverseBinds = append(s.InverseBinds, affine.Identity)
	}
	if given.InverseBindMatrices == nil {
		return s, nil
	}
	numbers, width, err := r.accessor(*given.InverseBindMatrices, "MAT4")
	if err != nil {
		return nil, err
	}
	if len(numbers) < width*len(s.Joints) {
		return nil, errors.New("it has fewer inverse bind matrices than joints")
	}
	for i := range s.InverseBinds {
		s.InverseBinds[i] = matrix(numbers[i*width:])
	}
	return s, nil
}
