package sound

import (
	"context"
	"log/slog"
	"time"

	"github.com/ebitengine/oto/v3"
)

// Open returns a manager at once, and plays it on the sound device until ctx
// ends. Without a device it stays silent. Call it only once.
//
// It uses oto directly, since Ebitengine's own audio stops the game when there is
// no device.
func Open(ctx context.Context, v Volumes) *Manager {
	m := &Manager{volumes: v}
	go func() {
		const latency = 40 * time.Millisecond
		device, ready, err := oto.NewContext(&oto.NewContextOptions{
			SampleRate: sampleRate, ChannelCount: 2, Format: oto.FormatFloat32LE, BufferSize: latency,
		})
		if err == nil {
			<-ready
			err = device.Err()
		}
		if err != nil {
			slog.Info("no sound device; playing silently")
			return
		}
		m.load()
		player := device.NewPlayer(m)
		player.SetBufferSize(int(latency.Seconds()*sampleRate) * 8)
		player.Play()
		<-ctx.Done()
		player.Pause()
	}()
	return m
}
