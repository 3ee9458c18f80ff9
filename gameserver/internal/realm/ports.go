// Package realm is what the servers of one world say to each other, and the ports through which the tick reaches them.
package realm

import "ridgeline/shared/loginapi"

// Bus carries messages between a realm's servers. No method blocks, and any message may be lost. Those of one sender
// arrive in order, whatever their subjects, and never at the sender itself.
type Bus interface {
	// Publish keeps the message, which the caller must not change.
	Publish(subject string, message []byte)
	Subscribe(subject string)
	Unsubscribe(subject string)
	// Receive takes the oldest message that has arrived.
	Receive() (message []byte, ok bool)
}

// Dealer is the login server, which says who owns what. No method blocks.
type Dealer interface {
	// TakeTiles returns the tiles that have become this server's since it was last called, with all their things.
	TakeTiles() []loginapi.TileThings
	// TakeRecalls returns the tiles that it is to give up, each once and never before TakeTiles has given it. It does so
	// by naming them in the Released of its changes.
	TakeRecalls() []loginapi.TileLease
	// TakeAdoptions returns the things that other servers have made in its tiles, each once. It must store each of them.
	TakeAdoptions() []loginapi.TileThings
	// ReportLoad says where its players are. It keeps the slice.
	ReportLoad([]loginapi.TileLoad)
	// Healthy reports whether saves and heartbeats are getting through.
	Healthy() bool
	// Draining reports whether the server is about to stop.
	Draining() bool
}
