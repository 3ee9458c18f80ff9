package socket

import "net"

// underlay is the TCP connection at the bottom, beneath TLS if there is any. While a poller has the
// descriptor, it passes TLS's reads and writes to the poller, so that they never wait.
type underlay struct {
	net.Conn
	poller *poller // nil unless polling
	unsent []byte  // what a poller left unwritten when it stopped
}

func (u *underlay) Read(p []byte) (int, error) {
	if u.poller != nil {
		return u.poller.readForTLS(p)
	}
	return u.Conn.Read(p)
}

// Write is never called twice at once: the layer above sees to that.
func (u *underlay) Write(p []byte) (int, error) {
	if u.poller != nil {
		u.poller.write(p)
		return len(p), nil
	}
	if len(u.unsent) > 0 {
		if _, err := u.Conn.Write(u.unsent); err != nil {
			return 0, err
		}
		u.unsent = nil
	}
	return u.Conn.Write(p)
}
