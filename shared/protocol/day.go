package protocol

import (
	"encoding/binary"
	"math"
	"time"
)

const hoursPerDay = 24

// Day is a world's time of day at some moment, and how fast that moves.
type Day struct {
	// Hour is from 0 up to 24.
	Hour float64
	// Length is that of a day and a night together, or 0 if the hour never changes.
	Length time.Duration
}

// HourAfter returns the hour so long after that moment.
func (d Day) HourAfter(elapsed time.Duration) float64 {
	if d.Length <= 0 {
		return d.Hour
	}
	days := d.Hour/hoursPerDay + float64(elapsed)/float64(d.Length)
	return hoursPerDay * (days - math.Floor(days))
}

func (d Day) append(dst []byte) []byte {
	dst = binary.BigEndian.AppendUint32(dst, uint32(int64(math.Round(d.Hour/hoursPerDay*(1<<32)))))
	return binary.BigEndian.AppendUint32(dst, uint32(d.Length.Milliseconds()))
}

func (r *byteReader) day() (d Day) {
	d.Hour = hoursPerDay * float64(binary.BigEndian.Uint32(r.take(4))) / (1 << 32)
	d.Length = time.Duration(binary.BigEndian.Uint32(r.take(4))) * time.Millisecond
	return d
}
