package gui

import (
	"fmt"
	"testing"
)

func BenchmarkScroll(b *testing.B) {
	for _, rows := range []int{100, 10000} {
		b.Run(fmt.Sprint(rows, " rows"), func(b *testing.B) {
			d := newDesk(b, listLayout)
			d.fill(rows)
			d.moveTo(d.find(0, 0))
			for i := 0; b.Loop(); i++ {
				d.in.Wheel = float32(1 - i/20%2*2)
				d.frame()
			}
		})
	}
}

func BenchmarkUnchangedFrame(b *testing.B) {
	d := newDesk(b, everything)
	d.fill(10000)
	for b.Loop() {
		d.frame()
	}
}
