package gltf

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"sort"

	"ridgeline/internal/affine"
)

// Animation moves nodes.
type Animation struct {
	// Name is "Animation N", from 1, if the file gives none. It ends with " (N)" if an earlier one has the name that the file gives.
	Name string
	// Start and Seconds are the times of its first key and its last.
	Start, Seconds float32
	Channels       []Channel
}

// Channel changes one property of a node.
type Channel struct {
	Node          *Node
	Path          Path
	Interpolation Interpolation

	times, values []float32
}

// Path is a property of a node.
type Path uint8

// The paths.
const (
	Translation Path = iota
	Rotation
	Scale
)

// Interpolation is how a channel gets from one key to the next.
type Interpolation uint8

// The interpolations.
const (
	Linear Interpolation = iota
	Step
	Cubic
)

var (
	paths          = map[string]Path{"translation": Translation, "rotation": Rotation, "scale": Scale}
	interpolations = map[string]Interpolation{"": Linear, "LINEAR": Linear, "STEP": Step, "CUBICSPLINE": Cubic}
)

// AnimationNames returns them in the file's order. It is never nil.
func (f *File) AnimationNames() []string {
	names := []string{}
	for _, a := range f.Animations {
		names = append(names, a.Name)
	}
	return names
}

// Animation returns the one with a name, or nil.
func (f *File) Animation(name string) *Animation {
	i := slices.IndexFunc(f.Animations, func(a Animation) bool { return a.Name == name })
	if i < 0 {
		return nil
	}
	return &f.Animations[i]
}

func (r *reader) readAnimations() error {
	sorted := map[int]bool{} // the accessors whose times have been checked
	named := map[string]bool{}
	for i := range r.Animations {
		a := Animation{Name: cmp.Or(r.Animations[i].Name, fmt.Sprint("Animation ", i+1))}
		for named[a.Name] {
			a.Name = fmt.Sprintf("%s (%d)", a.Name, i+1)
		}
		named[a.Name] = true
		if err := r.readChannels(&a, &r.Animations[i], sorted); err != nil {
			return fmt.Errorf("animation %.60q: %w", a.Name, err)
		}
		r.file.Animations = append(r.file.Animations, a)
	}
	return nil
}

func (r *reader) readChannels(a *Animation, given *animationJSON, sorted map[int]bool) error {
	type target struct {
		node int
		path Path
	}
	taken := map[target]bool{}
	for _, channel := range given.Channels {
		path, known := paths[channel.Target.Path]
		if !known || channel.Target.Node == nil || taken[target{*channel.Target.Node, path}] {
			continue
		}
		taken[target{*channel.Target.Node, path}] = true
		node, nodeErr := entry(r.nodes, "node", *channel.Target.Node)
		sampler, samplerErr := entry(given.Samplers, "sampler", channel.Sampler)
		if err := cmp.Or(nodeErr, samplerErr); err != nil {
			return err
		}
		c := Channel{Node: *node, Path: path}
		if err := r.readKeys(&c, sampler); err != nil {
			return err
		}
		if !sorted[sampler.Input] && !slices.IsSorted(c.times) {
			return errors.New("its keys are not in order of time")
		}
		sorted[sampler.Input] = true
		if len(a.Channels) == 0 || c.times[0] < a.Start {
			a.Start = max(c.times[0], 0)
		}
		a.Seconds = max(a.Seconds, c.times[len(c.times)-1])
		a.Channels = append(a.Channels, c)
	}
	return nil
}

func (r *reader) readKeys(c *Channel, sampler *samplerJSON) (err error) {
	interpolation, known := interpolations[sampler.Interpolation]
	if !known {
		return fmt.Errorf("there is no interpolation %.20q", sampler.Interpolation)
	}
	c.Interpolation = interpolation
	c.times, _, err = r.accessor(sampler.Input, "SCALAR")
	if err != nil {
		return err
	}
	c.values, _, err = r.accessor(sampler.Output, fmt.Sprint("VEC", c.width()))
	if err != nil {
		return err
	}
	if len(c.values) != len(c.times)*c.keyWidth() {
		return fmt.Errorf("it has %d times and %d values", len(c.times), len(c.values)/c.width())
	}
	return nil
}

// width is how many numbers a value has.
func (c *Channel) width() int {
	if c.Path == Rotation {
		return 4
	}
	return 3
}

// keyWidth is how many a key has. A cubic one is a tangent in, a value and a tangent out.
func (c *Channel) keyWidth() int {
	if c.Interpolation == Cubic {
		return 3 * c.width()
	}
	return c.width()
}

// Apply sets its property to what that is at a time. Before the first key and after the last, it stays as it is at those.
func (c *Channel) Apply(to *affine.TRS, seconds float32) {
	next := sort.Search(len(c.times), func(i int) bool { return c.times[i] > seconds })
	last := max(next-1, 0)
	next = min(next, len(c.times)-1)
	span := c.times[next] - c.times[last]
	var share float32
	if span > 0 && c.Interpolation != Step {
		share = (seconds - c.times[last]) / span
	}

	from := c.values[last*c.keyWidth():]
	towards := c.values[next*c.keyWidth():]
	if c.Interpolation == Cubic {
		value := hermite(from, towards, c.width(), span, share)
		from = value[:]
		towards = value[:]
	}
	switch c.Path {
	case Translation:
		to.Translation = vec(from).Lerp(vec(towards), share)
	case Rotation:
		to.Rotation = rotation(from).Slerp(rotation(towards), share)
	case Scale:
		to.Scale = vec(from).Lerp(vec(towards), share)
	}
}

// hermite returns the value that is a share t of the way between two cubic keys, which are span seconds apart.
func hermite(from, towards []float32, width int, span, t float32) (value [4]float32) {
	t2 := t * t
	t3 := t2 * t
	for i := range width {
		start, out := from[width+i], from[2*width+i]
		in, end := towards[i], towards[width+i]
		value[i] = (2*t3-3*t2+1)*start + span*(t3-2*t2+t)*out + (3*t2-2*t3)*end + span*(t3-t2)*in
	}
	return value
}
