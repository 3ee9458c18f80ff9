// Package bake turns an author's model file into what clients are sent: only the parts and animations that are used, at
// several levels of detail.
package bake

import (
	"cmp"
	"errors"
	"fmt"
	"math"

	"ridgeline/internal/affine"
	"ridgeline/internal/art"
	"ridgeline/internal/gltf"
	"ridgeline/terrain"
)

// Recipe says what to make of a file. A name that the file lacks is passed over.
type Recipe struct {
	// Scale multiplies the file's lengths, unless it is 0. Height, unless it is 0, is the metres that the model is made tall.
	Scale, Height float32
	// Turn is the degrees by which it is turned to its left.
	Turn float32
	// Hide, and each of Tints, has patterns for the names of parts: see [Matches].
	Hide  []string
	Tints [][]string
	// Hand names the node that holds an item. That is turned by degrees, and shifted by metres, along the node's own axes.
	Hand                string
	HandTurn, HandShift terrain.Vec3
	// Animations are by state. Metres, unless they are 0, stand in for those that each is found to cover.
	Animations [art.States]string
	Metres     [art.States]float32
	// FinestOnly saves the time that the coarser levels take.
	FinestOnly bool

	// fileTimes keeps the wait before an animation's first key, so that a time means what it does in the file.
	fileTimes bool
}

// baker holds a model while it is made.
type baker struct {
	Recipe
	file  *gltf.File
	model *art.Model
	rig
	soup
	textures []gltf.Texture // as the model's
}

// Bake makes a model. The same file and recipe always give the same one.
func Bake(file *gltf.File, r Recipe) (*art.Model, error) {
	b := &baker{Recipe: r, file: file, model: &art.Model{}}
	steps := []func() error{b.findBones, b.gather, b.sampleClips, b.stand, b.makeTextures, b.makeLevels, b.studyGaits, b.model.Check}
	for _, step := range steps {
		if err := step(); err != nil {
			return nil, err
		}
	}
	return b.model, nil
}

// stand turns the model to face north and gives it its size. It then notes where each point is at rest.
func (b *baker) stand() error {
	low, high := float32(math.MaxFloat32), float32(-math.MaxFloat32)
	pose := b.model.Frame(art.Idle, 0)
	for i := range b.points {
		y := b.points[i].Posed(pose.Joints).Y
		low = min(low, y)
		high = max(high, y)
	}
	scale := cmp.Or(b.Scale, 1)
	if b.Height > 0 && high == low {
		return errors.New("it is flat, so it cannot be given a height; give it a scale")
	}
	if b.Height > 0 {
		scale = b.Height / (high - low)
	}
	turn := affine.Turning(terrain.Vec3{Y: 180 + b.Turn})
	b.model.Bones[0].Base = new(affine.Scaling(scale)).After(&turn)
	b.fitHand()

	pose = b.model.Frame(art.Idle, 0)
	for i := range b.points {
		at := b.points[i].Posed(pose.Joints)
		if !(at.Len() <= art.MaxMetres) {
			return fmt.Errorf("it reaches over %d m from its origin; give it a height or a scale", art.MaxMetres)
		}
		b.resting = append(b.resting, at)
	}
	b.faceForwards(pose)
	return nil
}

// Look bakes a file to be looked at: whole, 2 m across whatever its units, and playing one animation, or none for "".
func Look(file *gltf.File, animation string) (*art.Model, error) {
	const metres = 2
	r := Recipe{FinestOnly: true, fileTimes: true}
	r.Animations[art.Idle] = animation
	size, err := Measure(file)
	if err != nil {
		return nil, err
	}
	r.Scale = metres / max(size.High.Len(), size.Low.Len(), 1e-9)
	return Bake(file, r)
}

// Measure returns the box that a file's scene fills, in its own units and with no animation.
func Measure(file *gltf.File) (bounds terrain.Box, err error) {
	b := &baker{file: file, model: &art.Model{}}
	for _, step := range []func() error{b.findBones, b.gather, b.sampleClips} {
		if err := step(); err != nil {
			return bounds, err
		}
	}
	b.model.Levels = []art.Level{{Points: b.points}}
	return b.model.Bounds(b.model.Frame(art.Idle, 0)), nil
}
