package sound

import (
	"context"
	"fmt"
	"log/slog"
	"time"

	"github.com/ebitengine/oto/v3"
)

const (
	// bufferFrames is about 40 ms. It must be a power of two: a page that came by plain
	// http has only the browser's older sound interface, which takes nothing else.
	bufferFrames = 1024
	// bufferTime is rounded up, since oto rounds down to whole frames.
	bufferTime = (bufferFrames*time.Second + sampleRate - 1) / sampleRate
	frameBytes = 8 // two float32 samples
)

// Open returns a manager at once, and plays it on the sound device until ctx
// ends. Without a device it stays silent. Call it only once.
//
// It uses oto directly, since Ebitengine's own audio stops the game when there is
// no device.
func Open(ctx context.Context, v Volumes) *Manager {
	m := &Manager{volumes: v}
	go func() {
		if err := m.playOnDevice(ctx); err != nil {
			slog.Info("no sound device; playing silently")
			slog.Debug("the sound device did not open", "error", err)
		}
	}()
	return m
}

func (m *Manager) playOnDevice(ctx context.Context) (err error) {
	// Whatever a browser throws arrives as a panic, and sound must not end the game.
	defer func() {
		if thrown := recover(); thrown != nil {
			err = fmt.Errorf("%v", thrown)
		}
	}()
	silenceDriver()
	device, ready, err := oto.NewContext(&oto.NewContextOptions{
		SampleRate:      sampleRate,
		ChannelCount:    2,
		Format:          oto.FormatFloat32LE,
		BufferSize:      bufferTime,
		ApplicationName: "Ridgeline",
	})
	if err != nil {
		return err
	}
	<-ready
	if err := device.Err(); err != nil {
		return err
	}
	m.load()
	player := device.NewPlayer(m)
	player.SetBufferSize(bufferFrames * frameBytes)
	player.Play()
	<-ctx.Done()
	player.Pause()
	return nil
}
