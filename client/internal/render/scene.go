package render

import (
	"sync"

	"ridgeline/client/internal/geometry"
	"ridgeline/client/internal/model"
	"ridgeline/shared/world"
)

// scene is a frame's triangles. Two goroutines build it, and share only what neither changes.
type scene struct {
	// These are set before the second goroutine starts.
	frame    *Frame
	outdoors geometry.Window // the part of the picture in which the outdoors can be seen
	outside  geometry.Camera // the camera, narrowed to that

	// The second builds these, which may be read only after finish.
	ground, props    geometry.Batch
	sky, land, water quads
	planter          planter

	// The goroutine that draws builds these.
	houses, objects, glows geometry.Batch
	floors, patches, ghost geometry.Batch
	shadows                quads
	builder                builder
	lamps                  lamps
	bodies                 []Thing // see addBodies

	second      sync.WaitGroup
	startSecond func() // buildGround, kept because a go statement on a method allocates
}

func newScene() *scene {
	s := &scene{
		planter: planter{shapes: model.NewProps()},
		builder: newBuilder(),
	}
	s.startSecond = s.buildGround
	return s
}

// start does a frame's work on the CPU: cull, skin, transform and clip. It returns when the
// objects are ready, so that they can be submitted while the ground is still being built.
func (s *scene) start(f *Frame) {
	s.frame = f
	if f.Daylight == (Daylight{}) {
		f.Daylight = DaylightAt(world.UsualHour)
	}
	f.Land.follow(&f.Daylight)
	s.builder.shadowMap.Reset(&f.Camera, f.Daylight.light, f.Quality.shadowTexels, f.Quality.shadowMetres)
	s.houses.Reset(&f.Camera)
	s.outdoors = f.Land.houses.addHome(&s.houses, f)
	s.outside = f.Camera.Through(s.outdoors)

	s.second.Add(1)
	go s.startSecond()
	s.buildObjects()
}

// finish waits for the ground, and adds the buildings that it does not hide.
func (s *scene) finish() {
	s.second.Wait()
	if !s.outdoors.Empty() {
		s.frame.Land.houses.addOthers(s.outdoors)
	}
}

func (s *scene) triangles() int {
	return s.ground.Triangles() + s.props.Triangles() + s.houses.Triangles() + s.objects.Triangles() + s.builder.art.triangles
}

// buildGround adds the terrain, the props that stand on it, and the sky.
func (s *scene) buildGround() {
	defer s.second.Done()
	f := s.frame
	s.ground.Reset(&s.outside)
	s.props.Reset(&f.Camera)
	s.sky.reset()
	s.land.reset()
	s.water.reset()
	if s.outdoors.Empty() {
		return
	}
	f.Land.ground.AddTo(&s.ground, geometry.GroundOptions{
		PixelError: f.Quality.PixelError,
		Wireframe:  f.Wireframe,
		EachBlock:  s.visit,
	})
	s.divideScreen()
}

// divideScreen covers little more than what can show sky, ground and water, since those passes are most of a frame's cost.
func (s *scene) divideScreen() {
	c := &s.frame.Camera
	height := float32(c.Height)
	horizon := min(max(height/2+c.Focal*c.Forward.Y/max(c.Up.Y, 1e-6), -1), height+1)
	ground := &s.frame.Land.ground
	covered := ground.Covered(c, horizon)
	for i, top := range ground.Tops() {
		top = min(top, horizon) - 1
		s.addStrip(&s.land, i, top, height)
		s.addStrip(&s.sky, i, 0, max(min(covered[i], horizon)+1, top))
	}
	s.coverWater(horizon)
}

// addStrip covers what shows of the outdoors between two rows of a strip.
func (s *scene) addStrip(to *quads, strip int, top, bottom float32) {
	wide := float32(s.frame.Camera.StripPixels())
	w := geometry.Window{Left: float32(strip) * wide, Top: top, Right: float32(strip+1) * wide, Bottom: bottom}
	w = w.Intersect(s.outdoors).Intersect(s.frame.Camera.Whole())
	if !w.Empty() {
		to.addRays(w, s.frame)
	}
}

// buildObjects adds everything else.
func (s *scene) buildObjects() {
	f := s.frame
	s.objects.Reset(&f.Camera)
	s.glows.Reset(&f.Camera)
	s.floors.Reset(&f.Camera)
	s.patches.Reset(&f.Camera)
	s.ghost.Reset(&f.Camera)
	s.shadows.reset()
	s.builder.art.reset(f)
	s.builder.survey(f)
	s.lamps.gather(f, s.builder.rooms)
	if !s.outdoors.Empty() {
		s.castScenery()
		s.castThings(f.Things)
		s.castThings(f.Movers)
		s.builder.addGrass(&s.objects, f, &s.outside)
	}
	s.addThings(f.Things)
	s.addThings(f.Movers)
	s.addBodies()
	s.builder.addChips(&s.objects, f)
	s.builder.addGhost(&s.ghost, &f.Ghost)
	s.builder.addFigures(&s.objects, &s.shadows, f)
	s.builder.castSelf(f)
	s.builder.addMarkers(&s.objects, &s.glows, f)
	for _, g := range f.Glows {
		s.builder.addGlow(&s.glows, &f.Camera, g)
	}
}
