package heightmap

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"image"
	"image/color"
	"image/jpeg"
	"io"
	"math"
	"runtime"
	"slices"
	"strings"
	"testing"

	"golang.org/x/image/bmp"
	"golang.org/x/image/tiff"
	"golang.org/x/text/encoding/unicode"
)

func read(name string, file []byte, o Options) (*Map, error) {
	s, err := decode(io.NewSectionReader(bytes.NewReader(file), 0, int64(len(file))), name, o)
	if err != nil {
		return nil, err
	}
	s.TurnNorthUp()
	s.ToMetres()
	return &s.Map, nil
}

type example struct {
	name    string
	file    []byte
	options Options
	want    []float32
	white   float32
	within  float64
}

var (
	area          = image.Rect(0, 0, cols, rows)
	eight         = sampled(cols, rows, levels(255))
	sixteen       = sampled(cols, rows, levels(65535))
	fine          = sampled(cols, rows, metres)
	coarse        = sampled(cols, rows, wholeMetres)
	little, big   = binary.LittleEndian, binary.BigEndian
	u8            = rawTypes["uint8"]
	u16           = rawTypes["uint16"]
	i16           = rawTypes["int16"]
	f32           = rawTypes["float32"]
	plainTIFF     = tiffStyle{sample: f32, order: little, compression: uncompressed, predictor: noPredictor}
	terrarium     = pngOf(painted(image.NewNRGBA(area), func(h float64) color.Color { return coded((metres(h) + 32768) * 256) }))
	squareSixteen = sampled(64, 64, levels(65535))
	squareU8      = sampled(64, 64, levels(255))
)

func pictures() []example {
	var greys color.Palette
	for i := range 256 {
		greys = append(greys, color.Gray{Y: uint8(255 - i)})
	}
	faint := func(h float64) color.Color {
		v := uint8(levels(255)(h))
		return color.NRGBA{R: v, G: v, B: v, A: 100}
	}
	asJPEG := func(w io.Writer, p image.Image) error { return jpeg.Encode(w, p, &jpeg.Options{Quality: 95}) }
	asTIFF := func(w io.Writer, p image.Image) error { return tiff.Encode(w, p, nil) }
	tenBits := sampled(cols, rows, levels(1023))
	var thrice []byte
	for _, v := range eight {
		thrice = append(thrice, byte(v), byte(v), byte(v))
	}
	return []example{
		{name: "grey.png", file: pngOf(painted(image.NewGray(area), grey8)), want: eight, white: 255},
		{name: "paletted.png", file: pngOf(painted(image.NewPaletted(area, greys), grey8)), want: eight, white: 255},
		{name: "rgb.png", file: pngOf(painted(image.NewNRGBA(area), grey8)), want: eight, white: 255},
		{name: "rgba.png", file: pngOf(painted(image.NewNRGBA(area), faint)), want: eight, white: 255},
		{name: "grey16.jpg", file: pngOf(painted(image.NewGray16(area), grey16)), want: sixteen, white: 65535},
		{name: "rgb16.png", file: pngOf(painted(image.NewNRGBA64(area), grey16)), want: sixteen, white: 65535},
		{name: "paletted.BMP", file: encoded(bmp.Encode, painted(image.NewPaletted(area, greys), grey8)), want: eight, white: 255},
		{name: "rgb.bmp", file: encoded(bmp.Encode, painted(image.NewRGBA(area), grey8)), want: eight, white: 255},
		{name: "grey.jpeg", file: encoded(asJPEG, painted(image.NewGray(area), grey8)), want: eight, white: 255, within: 2},
		{name: "rgb.jpg", file: encoded(asJPEG, painted(image.NewRGBA(area), grey8)), want: eight, white: 255, within: 2},
		{name: "rgb.tif", file: encoded(asTIFF, painted(image.NewRGBA(area), grey8)), want: eight, white: 255},
		{name: "grey16.tif", file: encoded(asTIFF, painted(image.NewGray16(area), grey16)), want: sixteen, white: 65535},
		{name: "16.pgm", file: append([]byte("P5\n# made here\n70 41\n65535\n"), rawOf(sixteen, u16, big)...), want: sixteen, white: 65535},
		{name: "text.pgm", file: []byte("P2 70 41 1023\r\n" + strings.Trim(fmt.Sprint(tenBits), "[]")), want: tenBits, white: 1023},
		{name: "8.ppm", file: append([]byte("P6 70 41 255\n"), thrice...), want: eight, white: 255},
		{name: "terrarium.png", file: terrarium, options: Options{Format: " Terrarium"}, want: fine, within: 1.0 / 256},
		{
			name:    "mapbox.png",
			options: Options{Format: "Terrain_RGB"},
			want:    fine,
			within:  0.051,
			file:    pngOf(painted(image.NewNRGBA(area), func(h float64) color.Color { return coded((metres(h) + 10000) * 10) })),
		},
	}
}

func numbers() []example {
	tile := sampled(121, 121, wholeMetres)
	floats := sampled(64, 64, metres)
	all := []example{
		{name: "square.R16", file: rawOf(squareSixteen, u16, little), want: squareSixteen, white: 65535},
		{name: "mac.raw", file: rawOf(squareSixteen, u16, big), options: Options{ByteOrder: "Big"}, want: squareSixteen, white: 65535},
		{name: "oblong.raw", file: rawOf(sixteen, u16, little), options: Options{RawSize: "70 X 41"}, want: sixteen, white: 65535},
		{name: "8.data", file: rawOf(squareU8, u8, little), options: Options{RawType: "uint8"}, want: squareU8, white: 255},
		{name: "float.r32", file: rawOf(floats, f32, little), want: floats},
		{name: "S34E018.hgt", file: rawOf(tile, i16, big), want: tile},
		{name: "grid.asc", file: []byte(gridOf(fine)), want: fine},
	}
	values := map[sampleType][]float32{
		u8:          eight,
		u16:         sixteen,
		i16:         coarse,
		{signed, 4}: coarse,
		f32:         fine,
		{float, 8}:  fine,
	}
	for sample, want := range values {
		for i := range 3 * 3 * 2 * 2 {
			style := tiffStyle{
				sample:      sample,
				compression: []int{uncompressed, withLZW, withDeflate}[i%3],
				predictor:   1 + i/3%3,
				tiled:       i/9%2 == 1,
				order:       []binary.AppendByteOrder{little, big}[i/18],
				big:         i%4 == 0,
			}
			suitsSample := style.predictor == differences || sample.kind == float
			if style.predictor == noPredictor || (style.compression != uncompressed && suitsSample) {
				all = append(all, example{name: fmt.Sprintf("%v.tif", style), file: style.of(want), want: want, white: sample.white()})
			}
		}
	}
	for _, compression := range []int{withZstd, withPackBits} {
		for sample, want := range map[sampleType][]float32{u8: eight, u16: sixteen, i16: coarse, f32: fine} {
			style := tiffStyle{sample: sample, order: little, compression: compression, predictor: noPredictor, tiled: sample == u8}
			if compression == withZstd && sample == f32 {
				style.predictor = floatDifferences
			}
			all = append(all, example{name: fmt.Sprintf("%v.tif", style), file: style.of(want), want: want, white: sample.white()})
		}
	}
	return all
}

func (e example) check(t *testing.T) *Map {
	t.Helper()
	m, err := read(e.name, e.file, e.options)
	if err != nil {
		t.Fatalf("%s: %v", e.name, err)
	}
	near := func(a, b float32) bool {
		return a == b || math.Abs(float64(a-b)) <= e.within || (isVoid(a) && isVoid(b))
	}
	if !slices.EqualFunc(m.Values, e.want, near) || m.White != e.white || (m.Cols != cols && m.Cols != m.Rows) {
		t.Errorf("%s is %dx%d up to %g, from %v; want up to %g, from %v",
			e.name, m.Cols, m.Rows, m.White, m.Values[:4], e.white, e.want[:4])
	}
	return m
}

func TestEveryFormatIsReadWholeOrNotAtAll(t *testing.T) {
	for _, e := range append(pictures(), numbers()...) {
		e.check(t)
		for _, length := range []int{0, 10, len(e.file)/3 + 1, len(e.file) * 9 / 10} {
			_, err := read(e.name, e.file[:length], e.options)
			if err == nil || (length > 10 && !strings.Contains(err.Error(), "cut short")) {
				t.Errorf("%d bytes of %s gave %v", length, e.name, err)
			}
		}
	}
}

func TestAGridAsPeopleSaveItReadsAlike(t *testing.T) {
	clean := gridOf(fine)
	wide, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(clean)
	for _, text := range []string{
		"\uFEFF" + clean,
		wide,
		strings.ToUpper(clean),
		strings.ReplaceAll(clean, "\n", " \r\n\r\n"),
		strings.ReplaceAll(clean, " ", "\t"),
		strings.ReplaceAll(clean, ".", ","),
		strings.ReplaceAll(clean, "corner", "center"),
		strings.ReplaceAll(clean, "\n", " "),
	} {
		if m := (example{name: "a.ASC", file: []byte(text), want: fine}).check(t); m.CellX != 2.5 {
			t.Errorf("%.30q has cells of %g", text, m.CellX)
		}
	}
}

func TestVoidsAreFoundTaggedOrNot(t *testing.T) {
	with := func(values []float32, mark float32) []float32 { return append([]float32{mark}, values[1:]...) }
	tagged := plainTIFF
	holed := painted(image.NewNRGBA(area), grey8).(*image.NRGBA)
	tagged.more = map[int]tiffField{tagNoData: text("-9999")}
	holed.Pix[3] = 0
	for _, e := range []example{
		{name: "a.asc", file: []byte(gridOf(with(fine, -1))), want: fine},
		{name: "b.asc", file: []byte(gridOf(with(fine, void))), want: fine},
		{name: "tagged.tif", file: tagged.of(with(fine, -9999)), want: fine},
		{name: "untagged.tif", file: plainTIFF.of(with(fine, -32768)), want: fine},
		{name: "lowest.tif", file: plainTIFF.of(with(fine, -math.MaxFloat32)), want: fine},
		{name: "clear.png", file: pngOf(holed), want: eight, white: 255},
	} {
		e.want = with(e.want, void)
		if least, _, voids := e.check(t).Range(); voids != 1 || least < -400 {
			t.Errorf("%s has %d voids and goes down to %g", e.name, voids, least)
		}
	}
}

func TestAGeoTIFFGivesItsCellsAndHeightsInMetres(t *testing.T) {
	for _, c := range []struct {
		key, value, cell, north float64
		x, z                    float64
	}{
		{keyModel, 1, 5, 4e6, 5, 5},
		{keyModel, geographic, 0.001, 60.0205, 55.6, 111.2},
		{keyProjection, webMercator, 10, 8399738, 5, 5},
	} {
		style := plainTIFF
		style.sample = u16
		style.more = map[int]tiffField{
			tagPixelScale: {12, []float64{c.cell, c.cell, 0}},
			tagTiepoint:   {12, []float64{0, 0, 0, 0, c.north, 0}},
			tagGeoKeys:    whole(1, 1, 0, 1, c.key, 0, 1, c.value),
			tagMetadata:   text(`<GDALMetadata><Item name="x">y</Item><Item sample="0" role="scale">0.5</Item></GDALMetadata>`),
		}
		want := sampled(cols, rows, func(h float64) float64 { return levels(65535)(h) / 2 })
		m := example{name: "a.tif", file: style.of(sixteen), want: want}.check(t)
		if math.Abs(m.CellX-c.x) > 0.01 || math.Abs(m.CellZ-c.z) > 0.01 {
			t.Errorf("%v gave cells of %g by %g", c, m.CellX, m.CellZ)
		}
	}
}

func TestWhatCannotBeReadIsExplained(t *testing.T) {
	lerc := plainTIFF
	lerc.compression = 34887
	oblong := rawOf(sixteen, u16, little)
	for want, e := range map[string]example{
		"--format terrarium or terrain-rgb":          {name: "a.png", file: terrarium},
		"is its format terrarium":                    {name: "a.png", file: terrarium, options: Options{Format: "terrain-rgb"}},
		`"mapbox" is unknown`:                        {name: "a.png", file: terrarium, options: Options{Format: "mapbox"}},
		"5740 bytes, which is no square of uint16":   {name: "a.raw", file: oblong},
		"5740 bytes, and 70x40 of uint16 takes":      {name: "a.raw", file: oblong, options: Options{RawSize: "70x40"}},
		"it could be 4x4 of float32 or 8x8 of uint8": {name: "a.raw", file: make([]byte, 64)},
		"8192 bytes look scrambled":                  {name: "a.raw", file: rawOf(squareSixteen, u16, big)},
		"give --byte-order big":                      {name: "a.r32", file: rawOf(sampled(64, 64, metres), f32, big)},
		"give --raw-size 256x64":                     {name: "a.raw", file: rawOf(sampled(256, 64, levels(65535)), u16, little)},
		"give --raw-type uint8 --raw-size 128x64":    {name: "a.raw", file: rawOf(sampled(128, 64, levels(255)), u8, little)},
		"must be like 1024x512":                      {name: "a.raw", file: oblong, options: Options{RawSize: "70"}},
		"gdal_translate":                             {name: "a.tif", file: lerc.of(fine)},
		"unpack it first":                            {name: "a.hgt.zip", file: []byte("PK\x03\x04")},
		"every sample is a void":                     {name: "a.asc", file: []byte("ncols 2 nrows 2 -9999 -9999 -9999 -9999")},
		`line 4: "3;4" is not a number`:              {name: "a.asc", file: []byte("ncols 2\nnrows 2\n1 2\n3;4\n")},
		`line 3: "1,200" could be thousands`:         {name: "a.asc", file: []byte("ncols 2\nnrows 2\n1,200 2\n3 4\n")},
		"line 5: there are more than the 2x2":        {name: "a.asc", file: []byte("ncols 2\nnrows 2\n1 2\n3 4\n5")},
		`"cellsise" is not one of an ESRI ASCII gr`:  {name: "a.asc", file: []byte("ncols 2\nnrows 2\ncellsise 1")},
	} {
		if _, err := read(e.name, e.file, e.options); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v; want %q", err, want)
		}
	}
}

// endless is a file of zeros.
type endless struct{}

func (endless) ReadAt(p []byte, _ int64) (int, error) { return len(p), nil }

func TestAFileOverTheLimitIsRefusedBeforeAllocating(t *testing.T) {
	huge := plainTIFF
	huge.more = map[int]tiffField{tagWidth: whole(8194), tagHeight: whole(8000)}
	files := map[string]*io.SectionReader{
		"a.raw": io.NewSectionReader(endless{}, 0, 2*8194*8194),
		"a.hgt": io.NewSectionReader(endless{}, 0, 2*8194*8194),
	}
	for name, file := range map[string][]byte{
		"a.png": pngOf(image.NewGray(image.Rect(0, 0, 8194, 1000)))[:33],
		"a.pgm": []byte("P5 8194 8000 255\n"),
		"a.asc": []byte("ncols 8194 nrows 8000 1"),
		"a.tif": huge.of(fine),
	} {
		files[name] = io.NewSectionReader(bytes.NewReader(file), 0, int64(len(file)))
	}
	for name, file := range files {
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		_, err := decode(file, name, Options{})
		runtime.ReadMemStats(&after)
		allocated := after.TotalAlloc - before.TotalAlloc
		if err == nil || !strings.Contains(err.Error(), "2 to 8193") || allocated > 1<<20 {
			t.Errorf("%s gave %v, after allocating %d bytes", name, err, allocated)
		}
	}
}

func fuzz(f *testing.F, extension string) {
	for i, e := range numbers() {
		if strings.HasSuffix(strings.ToLower(e.name), extension) && (extension != ".tif" || i%9 == 0) {
			f.Add(e.file)
		}
	}
	f.Fuzz(func(t *testing.T, file []byte) {
		m, err := read("a"+extension, file, Options{})
		if err != nil || len(m.Values) > 1<<16 {
			return
		}
		least, greatest, _ := m.Range()
		m.FillVoids()
		low, high, voids := m.Range()
		slack := max(-least, greatest) / 1e5
		overshot := low < least-slack-1e-30 || high > greatest+slack+1e-30
		if len(m.Values) != m.Cols*m.Rows || voids > 0 || overshot || !(m.Step() > 0) {
			t.Errorf("%dx%d from %g to %g was filled to %g to %g, with %d voids", m.Cols, m.Rows, least, greatest, low, high, voids)
		}
	})
}

func FuzzTIFF(f *testing.F) { fuzz(f, ".tif") }
func FuzzGrid(f *testing.F) { fuzz(f, ".asc") }
func FuzzRaw(f *testing.F)  { fuzz(f, ".r32") }
func FuzzHGT(f *testing.F)  { fuzz(f, ".hgt") }
