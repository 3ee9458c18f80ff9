// Package terrain holds heightmap ground: generating it, asking for
// heights and lines of sight, and cutting it into geomipmapped meshes. It knows
// nothing of graphics or networks. Package heightmap reads it from files.
//
// Lengths are in metres. x is column × cell size, z is row × cell size and y is
// up, so the top of a heightmap image is north (-z). A [Heightfield] and a
// [Quadtree] never change once built and are safe for concurrent use.
package terrain
