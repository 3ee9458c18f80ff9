package terrain_test

import (
	"fmt"
	"log"
	"math"

	"ridgeline/terrain"
)

// Build a ridge, 8 m high, and ask what can be seen across it.
func Example() {
	ground, err := terrain.NewHeightfield(5, 2, 10, []float32{
		0, 0, 8, 0, 0,
		0, 0, 8, 0, 0,
	})
	if err != nil {
		log.Fatal(err)
	}
	west := terrain.Vec3{X: 0, Y: 2, Z: 5}
	east := terrain.Vec3{X: 40, Y: 2, Z: 5}
	tower := terrain.Vec3{X: 40, Y: 20, Z: 5}

	fmt.Println("half way up:", ground.Height(15, 5))
	fmt.Println("west sees east:", ground.Clear(west, east))
	fmt.Println("west sees the tower:", ground.Clear(west, tower))
	// Output:
	// half way up: 4
	// west sees east: false
	// west sees the tower: true
}

// Find where a level shot meets a slope.
func ExampleHeightfield_Raycast() {
	ground, err := terrain.NewHeightfield(2, 2, 10, []float32{
		0, 5,
		0, 5,
	})
	if err != nil {
		log.Fatal(err)
	}
	muzzle := terrain.Vec3{X: 0, Y: 2, Z: 5}
	if hit, ok := ground.Raycast(muzzle, muzzle.Add(terrain.Vec3{X: 100})); ok {
		fmt.Printf("hit at x = %.1f, y = %.1f\n", hit.X, hit.Y)
	}
	// Output: hit at x = 4.0, y = 2.0
}

// Generate gives grey levels. Scale them to metres to make ground of them.
func ExampleGenerate() {
	const seed, size, whiteMetres = 7, 129, 170
	heights, err := terrain.Generate(seed, size)
	if err != nil {
		log.Fatal(err)
	}
	for i := range heights {
		heights[i] *= whiteMetres / 65535.0
	}
	ground, err := terrain.NewHeightfield(size, size, 2, heights)
	if err != nil {
		log.Fatal(err)
	}
	_, corner := ground.Bounds()
	fmt.Printf("%g m by %g m\n", corner.X, corner.Z)
	// Output: 256 m by 256 m
}

// Cut bumpy ground into triangles for a camera. From further away, fewer are enough.
func ExampleQuadtree_AppendPatches() {
	const size = 2*terrain.BlockCells + 1
	heights := make([]float32, size*size)
	for i := range heights {
		heights[i] = float32(i % 2)
	}
	ground, err := terrain.NewHeightfield(size, size, 1, heights)
	if err != nil {
		log.Fatal(err)
	}
	tree := terrain.NewQuadtree(ground)

	for _, altitude := range []float32{10, 2000} {
		view := terrain.View{
			Eye:    terrain.Vec3{X: 32, Y: altitude, Z: 32},
			Detail: terrain.Detail(720, math.Pi/3, 2), // within 2 pixels, in a picture 720 high
		}
		var indices []uint16
		patches := tree.AppendPatches(nil, view)
		triangles := 0
		for _, patch := range patches {
			// A renderer would draw these with the points from patch.AppendVertices.
			indices = patch.AppendIndices(indices[:0])
			triangles += len(indices) / 3
		}
		fmt.Printf("from %g m: %d patches, %d triangles\n", altitude, len(patches), triangles)
	}
	// Output:
	// from 10 m: 4 patches, 8192 triangles
	// from 2000 m: 4 patches, 8 triangles
}
