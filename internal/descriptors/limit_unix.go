//go:build unix

package descriptors

import (
	"math"
	"syscall"
)

// Limit returns how many files the process may have open. Go has raised it as far as it is allowed to.
func Limit() int {
	var limit syscall.Rlimit
	if err := syscall.Getrlimit(syscall.RLIMIT_NOFILE, &limit); err != nil {
		return math.MaxInt32
	}
	return int(min(limit.Cur, math.MaxInt32))
}
