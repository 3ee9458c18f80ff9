//go:build !unix

package descriptors

import "math"

// Limit returns how many files the process may have open, which this system does not restrict.
func Limit() int { return math.MaxInt32 }
