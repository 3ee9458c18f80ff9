package bus_test

import (
	"fmt"
	"os"
	"strings"
	"syscall"
	"testing"
	"time"

	"ridgeline/internal/testenv"
)

// BenchmarkMessage sends ticks of 32 frames of 400 bytes through the nats-server program. An op is a tick, from its first
// Publish to its last Receive. The CPU is that of the sender and the hearer together, and then the broker's.
func BenchmarkMessage(b *testing.B) {
	const frames = 32
	cluster := testenv.StartNATS(b, 1)
	sender, hearer := connect(b, configFor(cluster)), connect(b, configFor(cluster))
	subjects := make([]string, frames)
	for i := range subjects {
		subjects[i] = fmt.Sprint("tile.", i)
		hearer.Subscribe(subjects[i])
	}
	hearer.Subscribe("ready")
	exchange(b, sender, hearer, "ready", "ready")
	frame := make([]byte, 400)

	b.ReportAllocs()
	var inTick time.Duration
	cpuBefore := ownCPU(b)
	writesBefore := writes(b)
	for b.Loop() {
		began := time.Now()
		for _, subject := range subjects {
			sender.Publish(subject, frame)
		}
		inTick += time.Since(began)
		for heard := 0; heard < frames; {
			message, ok := hearer.Receive()
			if !ok {
				time.Sleep(time.Millisecond)
			} else if len(message) == len(frame) {
				heard++
			}
		}
	}
	messages := float64(b.N * frames)
	b.ReportMetric(float64(inTick)/messages, "publish-ns/msg")
	b.ReportMetric(float64(ownCPU(b)-cpuBefore)/messages, "cpu-ns/msg")
	b.ReportMetric((writes(b)-writesBefore)/float64(b.N), "writes/op")
	node := cluster.Nodes[0]
	node.Kill(b)
	b.ReportMetric(float64(node.ProcessState.UserTime()+node.ProcessState.SystemTime())/messages, "broker-ns/msg")
}

func ownCPU(b *testing.B) time.Duration {
	var usage syscall.Rusage
	testenv.Must(b, syscall.Getrusage(syscall.RUSAGE_SELF, &usage))
	return time.Duration(usage.Utime.Nano() + usage.Stime.Nano())
}

// writes counts the process's calls of write, which include the few by which Go wakes its own threads.
func writes(b *testing.B) (count float64) {
	counters, err := os.ReadFile("/proc/self/io")
	testenv.Must(b, err)
	_, after, _ := strings.Cut(string(counters), "syscw:")
	_, err = fmt.Sscan(after, &count)
	testenv.Must(b, err)
	return count
}
