// Package descriptors tells how many more connections this process can hold. Each takes a file descriptor.
package descriptors

import "os"

// Remedy is how an operator allows more.
const Remedy = "raise the limit on open files (ulimit -n, or LimitNOFILE in systemd)"

// Spare reports whether so many files can be opened now. Trying is the one way to find out that
// works everywhere, and that sees the whole machine running out too.
func Spare(count int) bool {
	for range count {
		file, err := os.Open(os.DevNull)
		if err != nil {
			return false
		}
		defer file.Close()
	}
	return true
}
