package protocol

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"ridgeline/terrain"
)

// Limits of a catalogue.
const (
	MaxKinds = 4096
	// maxKindMetres is how far a kind's boxes may reach to any side of where the thing stands.
	maxKindMetres = 12

	maxKindHeight = 64
	maxKindSize   = 64
	maxSolids     = 64
	maxUseMetres  = 1000
	maxSeconds    = 1e9
)

// Check reports the first thing in the catalogue that is out of range or that names a kind which is not there.
func (c *Catalogue) Check() error {
	err := cmp.Or(
		within("the number of kinds", len(c.Kinds), 0, MaxKinds),
		within("the number of recipes", len(c.Recipes), 0, MaxKinds),
		within("the number of panels", len(c.Panels), 0, MaxKinds),
		within("the number of the HUD's parts", len(c.HUD), 0, maxListed),
		within("the number of fields", len(c.Fields), 0, maxListed),
		within("the number of equipment slots", len(c.Equipment), 0, maxListed),
		within("the number of the bag's slots", c.BagSlots, 0, maxListed-len(c.Equipment)),
		within("the number of the hotbar's slots", c.HotbarSlots, 0, c.BagSlots),
		c.checkArt(),
	)
	if err != nil {
		return fmt.Errorf("in the catalogue, %w", err)
	}
	for i := range c.Kinds {
		if err := c.checkKind(&c.Kinds[i]); err != nil {
			return fmt.Errorf("in the catalogue's kind %.40q, %w", c.Kinds[i].Name, err)
		}
	}
	for _, recipe := range c.Recipes {
		if err := c.checkRecipe(recipe); err != nil {
			return fmt.Errorf("in the catalogue's recipe %.40q, %w", recipe.Name, err)
		}
	}
	return nil
}

func (c *Catalogue) checkKind(k *ThingKind) error {
	leastCurrency := min(len(k.Sells)+len(k.Buys), 1)
	err := cmp.Or(
		within("the length of the name", len(k.Name), 1, maxLabelBytes),
		within("the size", k.Size, 0, maxKindSize),
		within("the number of fields", len(k.Fields), 0, maxListed),
		within("the number of solids", len(k.Solids), 0, maxSolids),
		within("the number of uses", len(k.Uses)+len(k.ItemUses), 0, maxListed),
		within("the health", k.Health, 0, math.MaxUint16),
		within("the stack", k.Stack, 0, MaxCount),
		within("how long it lasts", k.Lasts, 0, math.MaxInt32),
		within("the currency", int(k.Currency), leastCurrency, len(c.Kinds)),
		checkBox(k.Bounds),
		k.Sounds.check(),
		c.checkAmounts(k.Sells, 0),
		c.checkAmounts(k.Buys, 0),
	)
	for _, solid := range k.Solids {
		err = cmp.Or(err, checkBox(solid))
	}
	for _, use := range slices.Concat(k.Uses, k.ItemUses) {
		err = cmp.Or(err, within("a reach", use.Reach, 0, maxUseMetres))
	}
	return err
}

func (c *Catalogue) checkRecipe(r Recipe) error {
	return cmp.Or(
		within("the station", int(r.Station), 0, len(c.Kinds)),
		within("the time", r.Seconds, 0, maxSeconds),
		within("the number of kinds that it gives", len(r.Gives), 1, MaxKinds),
		c.checkAmounts(r.Takes, 1),
		c.checkAmounts(r.Gives, 1),
	)
}

func (c *Catalogue) checkAmounts(amounts []Amount, least int) error {
	err := within("the length of a list of items", len(amounts), 0, MaxKinds)
	for _, amount := range amounts {
		kindErr := within("the number of a kind", int(amount.Kind), 1, len(c.Kinds))
		err = cmp.Or(err, kindErr, within("a count or a price", amount.Count, least, MaxCount))
	}
	return err
}

func checkBox(b terrain.Box) error {
	return cmp.Or(
		within("a box's west side", b.Low.X, -maxKindMetres, maxKindMetres),
		within("a box's east side", b.High.X, b.Low.X, maxKindMetres),
		within("a box's north side", b.Low.Z, -maxKindMetres, maxKindMetres),
		within("a box's south side", b.High.Z, b.Low.Z, maxKindMetres),
		within("a box's bottom", b.Low.Y, -maxKindHeight, maxKindHeight),
		within("a box's top", b.High.Y, b.Low.Y, maxKindHeight),
	)
}

func within[T int | float32 | float64](what string, value, least, most T) error {
	if value >= least && value <= most {
		return nil
	}
	return fmt.Errorf("%s is %v, and must be from %v to %v", what, value, least, most)
}
