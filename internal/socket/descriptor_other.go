//go:build !linux

package socket

import (
	"errors"
	"net"
	"time"
)

// descriptor is never made here: every socket is pumped.
type descriptor struct{}

func detach(net.Conn) (descriptor, bool) { return descriptor{}, false }

func (descriptor) attach() (net.Conn, error) { return nil, errors.ErrUnsupported }

func (descriptor) read([]byte) (int, time.Time, error) { return 0, time.Time{}, errors.ErrUnsupported }

func (descriptor) write([]byte) int { return 0 }
