// Package e2e tests Ridgeline as a whole, through real PostgreSQL, sockets,
// processes and windows.
package e2e
