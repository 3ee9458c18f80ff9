// Package check tests the files that deploy Ridgeline, as far as that can be done with no Docker
// engine and no cluster. It is a module of its own, to keep Kubernetes out of Ridgeline's.
package check
