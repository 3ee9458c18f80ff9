package plain

// A browser does TLS itself, and never tells a page how it failed.
func isUntrusted(error) bool { return false }
func isNotTLS(error) bool    { return false }
