package socket

import (
	"io"
	"net"
	"os"
	"time"
	"unsafe"

	"golang.org/x/sys/unix"
)

// descriptor is a non-blocking TCP socket. Its calls return at once, so they skip
// the scheduler's bookkeeping.
type descriptor int32

// detach closes conn and returns a copy of its descriptor. The runtime would
// otherwise wake a thread for every packet, whether or not anyone is waiting.
func detach(conn net.Conn) (descriptor, bool) {
	tcp, ok := conn.(*net.TCPConn)
	if !ok {
		return 0, false
	}
	raw, err := tcp.SyscallConn()
	if err != nil {
		return 0, false
	}
	var copied int
	var copyErr error
	err = raw.Control(func(fd uintptr) {
		copied, copyErr = unix.FcntlInt(fd, unix.F_DUPFD_CLOEXEC, 0)
	})
	if err != nil || copyErr != nil {
		return 0, false
	}
	tcp.Close()
	_ = unix.SetsockoptInt(copied, unix.SOL_SOCKET, unix.SO_TIMESTAMPNS, 1) // without it, arrival is taken to be now
	return descriptor(copied), true
}

// attach is the reverse of detach.
func (d descriptor) attach() (net.Conn, error) {
	file := os.NewFile(uintptr(d), "websocket")
	defer file.Close()
	return net.FileConn(file)
}

// read returns what is waiting, if anything, and when the last of it arrived.
func (d descriptor) read(p []byte) (int, time.Time, error) {
	var stamp struct {
		header unix.Cmsghdr
		at     unix.Timespec
	}
	into := unix.Iovec{Base: &p[0]}
	into.SetLen(len(p))
	message := unix.Msghdr{Iov: &into, Iovlen: 1, Control: (*byte)(unsafe.Pointer(&stamp))}
	message.SetControllen(int(unsafe.Sizeof(stamp)))
	n, _, errno := unix.RawSyscall(unix.SYS_RECVMSG, uintptr(d), uintptr(unsafe.Pointer(&message)), 0)
	now := time.Now()
	switch {
	case errno == unix.EAGAIN || errno == unix.EINTR:
		return 0, now, nil
	case errno != 0:
		return 0, now, errno
	case n == 0:
		return 0, now, io.EOF
	case stamp.header.Type == unix.SCM_TIMESTAMPNS:
		age := max(time.Duration(now.UnixNano()-stamp.at.Nano()), 0)
		return int(n), now.Add(-age), nil
	}
	return int(n), now, nil
}

// write returns how much the kernel took. An error shows in the next read.
func (d descriptor) write(p []byte) int {
	n, _, errno := unix.RawSyscall6(unix.SYS_SENDTO,
		uintptr(d), uintptr(unsafe.Pointer(&p[0])), uintptr(len(p)), unix.MSG_NOSIGNAL, 0, 0)
	if errno != 0 {
		return 0
	}
	return int(n)
}
