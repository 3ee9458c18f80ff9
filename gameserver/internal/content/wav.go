package content

import (
	"encoding/binary"
	"errors"
	"math"
)

// These are a WAV file's codes for how it stores samples. An extensible one gives one of the others further on.
const wavIntegers, wavFloats, wavExtensible = 1, 3, 0xfffe

// wavFormat is the start of a WAV file's format chunk.
type wavFormat struct {
	Code, Channels       uint16
	Rate, BytesPerSecond uint32
	FrameBytes, Bits     uint16
}

// plainWAV returns a file with only its format and its samples, and those as 8-bit or 16-bit PCM. A client decodes no others.
func plainWAV(file []byte) ([]byte, error) {
	format, samples, err := splitWAV(file)
	if err != nil {
		return nil, err
	}
	width := int(format.Bits / 8)
	isIntegers := format.Code == wavIntegers && width >= 1 && width <= 4
	isFloats := format.Code == wavFloats && width == 4
	if format.Bits%8 != 0 || (!isIntegers && !isFloats) {
		return nil, errors.New("its samples are not plain PCM of up to 32 bits; save it as 16-bit PCM, or as Ogg Vorbis")
	}
	h := soundHeader{channels: int(format.Channels), rate: int64(format.Rate)}
	h.frames = int64(len(samples) / width / max(h.channels, 1))
	if err := h.check(); err != nil {
		return nil, err
	}

	samples = samples[:int(h.frames)*h.channels*width]
	if width > 2 {
		samples = narrowed(samples, width, isFloats)
		format.Bits = 16
	}
	format.Code = wavIntegers
	format.FrameBytes = format.Channels * format.Bits / 8
	format.BytesPerSecond = format.Rate * uint32(format.FrameBytes)
	encoded, err := binary.Append(nil, binary.LittleEndian, format)
	if err != nil {
		return nil, err
	}
	body := appendChunk([]byte("WAVE"), "fmt ", encoded)
	body = appendChunk(body, "data", samples)
	return appendChunk(nil, "RIFF", body), nil
}

func splitWAV(file []byte) (format wavFormat, samples []byte, err error) {
	const fileHeader, chunkHeader, innerCodeAt = 12, 8, 24
	le := binary.LittleEndian
	if len(file) < fileHeader || string(file[8:fileHeader]) != "WAVE" {
		return format, nil, errBrokenSound
	}
	for rest := file[fileHeader:]; len(rest) >= chunkHeader; {
		kind, body := string(rest[:4]), rest[chunkHeader:]
		size := int(min(int64(le.Uint32(rest[4:])), int64(len(body)))) // a recorder that streams leaves the size too large
		switch {
		case kind == "data" && format.Code != 0:
			return format, body[:size], nil
		case kind == "fmt ":
			if _, err := binary.Decode(body[:size], le, &format); err != nil {
				return format, nil, errBrokenSound
			}
			if format.Code == wavExtensible && size >= innerCodeAt+2 {
				format.Code = le.Uint16(body[innerCodeAt:])
			}
		}
		rest = body[min(size+size%2, len(body)):]
	}
	return format, nil, errBrokenSound
}

// narrowed returns samples of some bytes each as 16-bit ones.
func narrowed(samples []byte, width int, isFloats bool) (narrow []byte) {
	for at := 0; at < len(samples); at += width {
		sample := binary.LittleEndian.Uint16(samples[at+width-2:])
		if isFloats {
			level := math.Float32frombits(binary.LittleEndian.Uint32(samples[at:]))
			sample = uint16(int16(min(max(level, -1), 1) * math.MaxInt16))
		}
		narrow = binary.LittleEndian.AppendUint16(narrow, sample)
	}
	return narrow
}

func appendChunk(dst []byte, kind string, body []byte) []byte {
	dst = append(dst, kind...)
	dst = binary.LittleEndian.AppendUint32(dst, uint32(len(body)))
	dst = append(dst, body...)
	return append(dst, make([]byte, len(body)%2)...)
}
