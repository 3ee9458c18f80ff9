package gltf

import (
	"bytes"
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"strconv"
)

// A .glb is a header and then chunks, each of which has a header of its own.
const (
	glbMagic                         = "glTF"
	glbHeaderBytes, chunkHeaderBytes = 12, 8
	jsonChunk, binaryChunk           = "JSON", "BIN\x00"
)

var errCutShort = errors.New("it is cut short; copy or export it again")

// parse goes by what a file holds, and not by its name.
func (r *reader) parse(whole []byte) (err error) {
	text := whole
	if bytes.HasPrefix(whole, []byte(glbMagic)) {
		text, r.binary, err = splitGLB(whole)
		if err != nil {
			return err
		}
	}
	text = bytes.TrimPrefix(text, []byte("\ufeff"))
	text = bytes.Trim(text, " \t\r\n\x00")
	switch {
	case bytes.HasPrefix(text, []byte("version https://git-lfs")):
		return errors.New("it is only a Git LFS pointer; run git lfs pull")
	case !bytes.HasPrefix(text, []byte("{")):
		return errors.New("it is not a glTF file; export it as glTF 2.0, either .glb or .gltf")
	case bytes.Count(text, []byte(",")) > maxEntries:
		return fmt.Errorf("its JSON is over the limit of %d entries; export fewer animations or objects", maxEntries)
	}

	err = json.Unmarshal(text, &r.document)
	if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
		return fmt.Errorf("its JSON is broken at line %d: %w", 1+bytes.Count(text[:syntax.Offset], []byte("\n")), err)
	}
	if err != nil {
		r.document = document{}
		err = json.Unmarshal(withPlainIntegers(text), &r.document)
	}
	wrong, ok := errors.AsType[*json.UnmarshalTypeError](err)
	switch {
	case !ok:
		return err
	case r.Asset.Version != "" && r.Asset.Version[0] != '2': // glTF 1 has objects where 2 has lists, and is refused next
		return nil
	}
	return fmt.Errorf("in its JSON, %s cannot be the %.30s that is given", wrong.Field, wrong.Value)
}

// withPlainIntegers rewrites 3.0 and 3e0 as 3, in JSON that is sound. The specification lets an integer be written in any of those ways.
func withPlainIntegers(text []byte) (plain []byte) {
	const largestExact = 1 << 53
	decoder := json.NewDecoder(bytes.NewReader(text))
	decoder.UseNumber()
	copied := 0
	for {
		token, err := decoder.Token()
		if err != nil {
			return append(plain, text[copied:]...)
		}
		written, _ := token.(json.Number)
		number, err := written.Float64()
		if err != nil || number != math.Trunc(number) || math.Abs(number) > largestExact {
			continue
		}
		end := int(decoder.InputOffset())
		plain = append(plain, text[copied:end-len(written)]...)
		plain = strconv.AppendInt(plain, int64(number), 10)
		copied = end
	}
}

func splitGLB(whole []byte) (text, buffer []byte, err error) {
	if len(whole) < glbHeaderBytes {
		return nil, nil, errCutShort
	}
	if version := binary.LittleEndian.Uint32(whole[4:]); version != 2 {
		return nil, nil, fmt.Errorf("it is binary glTF %d; export it as glTF 2.0", version)
	}
	length := int64(binary.LittleEndian.Uint32(whole[8:]))
	if length > int64(len(whole)) || length < glbHeaderBytes {
		return nil, nil, errCutShort
	}
	for rest := whole[glbHeaderBytes:length]; len(rest) >= chunkHeaderBytes; {
		end := chunkHeaderBytes + int64(binary.LittleEndian.Uint32(rest))
		if end > int64(len(rest)) {
			return nil, nil, errCutShort
		}
		kind := string(rest[4:chunkHeaderBytes])
		switch {
		case kind == jsonChunk && text == nil:
			text = rest[chunkHeaderBytes:end]
		case kind == binaryChunk && buffer == nil:
			buffer = rest[chunkHeaderBytes:end]
		}
		rest = rest[end:]
	}
	return text, buffer, nil
}
