package gui

import (
	"bytes"
	"image"
	"image/color"
	"image/png"
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"

	"ridgeline/internal/markup"
	"ridgeline/internal/testenv"
)

func (d *desk) label() string { return d.sheets[0].root.(*label).text.text }

func TestABadFileIsNamedAndTheLastGoodOneStays(t *testing.T) {
	dir := t.TempDir()
	testenv.Write(t, dir, "test.xml", []byte(`<layout><label text="good"/></layout>`))
	d := newDeskIn(t, dir, `<label text="built in"/>`)
	for _, c := range []struct{ body, want string }{
		{"\n<buton/>", `test.xml:2: unknown element "buton"; the nearest valid one is "button"`},
		{
			"<button\n text='a'\n onClick='ok'/>",
			`test.xml:3: <button>: unknown attribute "onClick"; the nearest valid one is "on-click"`,
		},
		{"\n\n<button on-click='sumbit'/>", `test.xml:3: on-click: unknown handler "sumbit"; the nearest valid one is "submit"`},
		{"<label text='{numbr}'/>", `nearest valid one is "number"`},
		{"<label text='{text'/>", "never closed"},
		{"<label visible='!flg'/>", `nearest valid one is "flag"`},
		{"<label width='1,5'/>", "with a point for decimals"},
		{"<label width='NaN%'/>", "0% to 100%"},
		{"<label colour='#12345'/>", "or write #rrggbb"},
		{"<label x='1' X='2'/>", "twice"},
		{"<edit/>", `needs the attribute "value"`},
		{"<label>\nhello</label>", `test.xml:2: stray text "hello"`},
		{"<label><label/></label>", "none is allowed here"},
		{"<row><window/></row>", "directly within"},
		{"<row>\n</column>", "test.xml:2: element <row> closed by </column>"},
		{"<label text='\xe9'/>", "declare its encoding"},
		{strings.Repeat("<row>", markup.MaxDepth), "nested 64 deep"},
		{strings.Repeat("<row/>", markup.MaxElements), "5000 elements"},
		{strings.Repeat(" ", markup.MaxBytes), "over the limit of 1048576 bytes"},
	} {
		testenv.Write(t, dir, "test.xml", []byte("<layout>"+c.body+"</layout>"))
		d.reload()
		d.frame()
		if d.Problems() == nil || !strings.Contains(d.Problems().Error(), c.want) || d.label() != "good" {
			t.Errorf("%.40q gave %v and shows %q; want %s", c.body, d.Problems(), d.label(), c.want)
		}
	}
}

func TestASavedFileIsTakenUp(t *testing.T) {
	dir := t.TempDir()
	d := newDeskIn(t, dir, `<label text="built in"/>`)
	go d.Watch(t.Context())
	testenv.Write(t, dir, "test.xml", []byte(`<layout><label text="saved"/></layout>`))
	testenv.Eventually(t, "the layout is read again", func() bool {
		d.frame()
		return d.label() == "saved"
	})
}

func TestFilesLoadAlikeHoweverTheyWereSaved(t *testing.T) {
	dir := t.TempDir()
	d := newDeskIn(t, dir, `<label/>`)
	for _, c := range []struct {
		declared string
		encoding encoding.Encoding
	}{
		{"UTF-8", unicode.UTF8BOM},
		{"ISO-8859-1", charmap.ISO8859_1},
		{"windows-1252", charmap.Windows1252},
		{"windows-1252", unicode.UTF8BOM},
		{"UTF-16", unicode.UTF16(unicode.LittleEndian, unicode.UseBOM)},
		{"UTF-8", unicode.UTF16(unicode.BigEndian, unicode.UseBOM)},
	} {
		declaration := `<?xml version="1.0" encoding="` + c.declared + `"?>`
		const layout = "\r\n<Layout>\r\n\r\n<LABEL Text='Café' font=' Body '/></Layout>\r\n"
		content, err := c.encoding.NewEncoder().String(declaration + layout)
		testenv.Must(t, err)
		testenv.Write(t, dir, "test.xml", []byte(content))
		d.reload()
		if d.Problems() != nil || d.label() != "Café" {
			t.Errorf("%v declared as %s gave %q and %v", c.encoding, c.declared, d.label(), d.Problems())
		}
	}
}

func TestASkinAddsToTheBuiltInOneAndItsPatternsRepeat(t *testing.T) {
	dir := t.TempDir()
	stripes := image.NewGray(image.Rect(0, 0, 14, 14))
	for y := range 14 {
		stripes.SetGray(5, y, color.Gray{Y: 255})
	}
	var file bytes.Buffer
	testenv.Must(t, png.Encode(&file, stripes))
	testenv.Write(t, dir, SkinImage, file.Bytes())
	testenv.Write(t, dir, SkinFile, []byte(`<skin>
  <tile name="t" width="14" height="14" border="2"/>
  <part name="card"><layer tile="t" colour="accent"/></part>
</skin>`))
	d := newDeskIn(t, dir, `<panel background="card" width="104" height="300"/>`)
	quads := len(slices.Collect(slices.Chunk(d.vertices, 4)))
	if d.Problems() != nil || quads != (10+2)*3 {
		t.Errorf("got %d quads and %v; want the middle ten times across and once down", quads, d.Problems())
	}
}

func FuzzLayout(f *testing.F) {
	f.Add(everything)
	f.Add(listLayout)
	d := newDesk(f, "")
	d.fill(30)
	f.Fuzz(func(t *testing.T, body string) {
		file := source{"f.xml", []byte("<layout>" + body + "</layout>")}
		sheets, err := d.build("test.xml", file, d.canvas.Skin)
		if err != nil && !strings.HasPrefix(err.Error(), "f.xml") {
			t.Errorf("the error does not name the file: %v", err)
		}
		d.t = t
		d.sheets = sheets
		d.hovered = nil
		d.grabbed = nil
		d.click(d.screen.Centre(), 1)
		d.do("Tab", "'x", "Right", "Down", "Enter", "Escape")
	})
}
