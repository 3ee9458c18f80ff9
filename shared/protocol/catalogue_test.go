package protocol_test

import (
	"bytes"
	"compress/zlib"
	"errors"
	"reflect"
	"strings"
	"testing"

	"ridgeline/internal/testenv"
	"ridgeline/shared/protocol"
)

const catalogueJSON = `{"game": "g", "title": "G", "has_things": true, "bag_slots": 8, "hotbar_slots": 4, "from_the_future": [1],
	"kinds": [
		{"name": "coin", "size": 1, "stack": 100, "scenery": [0, 1]},
		{"name": "stall", "size": 1, "currency": 1, "sells": [{"kind": 1, "count": 2}],
			"uses": [{"action": "open", "reach": 3.5}],
			"solids": [{"Low": {"X": -1, "Y": 0, "Z": -1}, "High": {"X": 1, "Y": 2, "Z": 1}}]}],
	"recipes": [{"name": "r", "takes": [{"kind": 1, "count": 5}], "gives": [{"kind": 2, "count": 1}], "station": 2, "seconds": 1}]}`

func deflated(text string) []byte {
	var packed bytes.Buffer
	w := zlib.NewWriter(&packed)
	_, _ = w.Write([]byte(text))
	_ = w.Close()
	return packed.Bytes()
}

func TestACatalogueSurvivesPacking(t *testing.T) {
	c, err := protocol.UnpackCatalogue(deflated(catalogueJSON))
	testenv.Must(t, err)
	if !c.HasThings || c.Kind(c.Number("stall")).Solids[0].High.Y != 2 || len(c.Kind(1).Scenery) != 2 {
		t.Errorf("got %+v", c)
	}
	packed, err := c.Pack()
	testenv.Must(t, err)
	if again, err := protocol.UnpackCatalogue(packed); !reflect.DeepEqual(again, c) || err != nil {
		t.Errorf("it came back as %+v, %v", again, err)
	}
}

func TestAStrangeCatalogueIsRefusedWithTheReason(t *testing.T) {
	for _, c := range []struct{ good, bad, reason string }{
		{`"bag_slots": 8`, `"bag_slots": -1`, "bag's slots"},
		{`"bag_slots": 8`, `"bag_slots": 2000000000`, "bag's slots"},
		{`"hotbar_slots": 4`, `"hotbar_slots": 9`, "hotbar's slots"},
		{`"name": "coin"`, `"name": ""`, "length of the name"},
		{`"size": 1`, `"size": 1e30`, `"coin", the size`},
		{`"stack": 100`, `"stack": -1`, "stack"},
		{`"currency": 1`, `"currency": 0`, "currency"},
		{`"kind": 1, "count": 2`, `"kind": 3, "count": 2`, "number of a kind"},
		{`"count": 5`, `"count": 0`, `recipe "r", a count`},
		{`"station": 2`, `"station": 3`, "station"},
		{`"gives": [{"kind": 2, "count": 1}]`, `"gives": []`, "gives"},
		{`"reach": 3.5`, `"reach": -1`, "reach"},
		{`"X": 1`, `"X": 13`, "east side"},
		{`"Y": 2`, `"Y": -2`, "top"},
		{`"kinds": [`, `"kinds": [` + strings.Repeat(`{"name": "k"},`, protocol.MaxKinds), "number of kinds"},
		{`"kinds": [`, `"kinds": 5, "x": [`, "shape"},
		{`"title": "G"`, `"title": "` + strings.Repeat("G", 9<<20) + `"`, "too large"},
	} {
		_, err := protocol.UnpackCatalogue(deflated(strings.Replace(catalogueJSON, c.good, c.bad, 1)))
		if !errors.Is(err, protocol.ErrMalformed) || !strings.Contains(err.Error(), c.reason) {
			t.Errorf("%.40s gave %v; want %q", c.bad, err, c.reason)
		}
	}
	if _, err := protocol.UnpackCatalogue([]byte(catalogueJSON)); !errors.Is(err, protocol.ErrMalformed) {
		t.Errorf("one that is not compressed gave %v", err)
	}
}
