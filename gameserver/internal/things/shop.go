package things

import (
	"ridgeline/gameserver/internal/content"
	"ridgeline/gameserver/rules"
)

func buy(d *deed) error {
	shop, err := d.shop()
	if err != nil {
		return err
	}
	price, listed := shop.Sells[d.Text]
	if !listed {
		return rules.Refuse("That is not for sale here.")
	}
	count := int(d.Count)
	return d.barter(d.world.kind(shop.Currency), price*count, d.item, count)
}

func sell(d *deed) error {
	shop, err := d.shop()
	if err != nil {
		return err
	}
	price, listed := shop.Buys[d.Text]
	if !listed {
		return rules.Refuse("That cannot be sold here.")
	}
	count := int(d.Count)
	return d.barter(d.item, count, d.world.kind(shop.Currency), price*count)
}

func (d *deed) shop() (*content.Shop, error) {
	t := d.standing()
	if t == nil || t.kind.Shop == nil {
		return nil, rules.Refuse("That is not a shop.")
	}
	return t.kind.Shop, checkCount(int(d.Count))
}

// barter gives the shop some items for others. A shop has no bag, so they are destroyed and created.
func (d *deed) barter(paid *content.Kind, price int, got *content.Kind, count int) error {
	w := d.world
	taken, err := d.actor.take(paid, price)
	if err != nil {
		return err
	}
	for _, items := range taken {
		w.enter(items, d.actor.inLedger(), d.target.inLedger())
	}
	if got.Stack > 1 && count > 0 { // others are entered as they are made
		w.enter(stack{kind: got, count: count}, d.target.inLedger(), d.actor.inLedger())
	}
	return d.actor.create(got, count)
}
