package things

import (
	"fmt"
	"slices"

	"ridgeline/shared/loginapi"
)

// openMail carries out what admins have ordered. A gift that does not fit waits for room.
func (c *Character) openMail() {
	c.mail = append(c.mail, c.body.TakeMail()...)
	for i := range c.mail {
		mail := &c.mail[i]
		switch {
		case c.world.content.Kinds[mail.Kind] == nil:
			c.world.reportStray("kind, for mail", mail.Kind)
		case mail.Count > 0:
			c.takeGift(mail)
		case mail.Count < 0:
			c.surrender(mail)
		}
	}
	c.mail = slices.DeleteFunc(c.mail, func(mail loginapi.Mail) bool { return mail.Count == 0 })
}

func (c *Character) takeGift(mail *loginapi.Mail) {
	w := c.world
	kind := w.kind(mail.Kind)
	count := min(mail.Count, c.room(kind))
	if count == 0 {
		return
	}
	w.transact("give", func() error {
		if kind.Stack > 1 { // others are entered as they are made
			w.enter(stack{kind: kind, count: count}, loginapi.Holder{Kind: loginapi.HolderMail, ID: mail.ID}, c.inLedger())
		}
		c.body.Tell(fmt.Sprintf("An admin has given you %d × %s.", count, kind.Title))
		c.deliver(mail, mail.Count-count)
		return c.create(kind, count)
	})
}

// surrender takes what it can from the bag, and the rest from gifts that are still waiting.
func (c *Character) surrender(order *loginapi.Mail) {
	w := c.world
	kind := w.kind(order.Kind)
	count := min(-order.Count, countIn(c.slots, kind))
	owed := -order.Count - count
	w.transact("take", func() error {
		c.touch()
		taken, err := c.take(kind, count)
		for _, items := range taken {
			w.enter(items, c.inLedger(), loginapi.Holder{})
		}
		if count > 0 {
			c.body.Tell(fmt.Sprintf("An admin has taken %d × %s from you.", count, kind.Title))
		}
		for i := range c.mail {
			if gift := &c.mail[i]; gift.Kind == order.Kind && gift.Count > 0 && gift.ID < order.ID && owed > 0 {
				cancelled := min(owed, gift.Count)
				owed -= cancelled
				c.deliver(gift, gift.Count-cancelled)
			}
		}
		c.deliver(order, 0)
		return err
	})
}

// deliver notes how much of some mail is left, to be stored with the bag that it went into.
func (c *Character) deliver(mail *loginapi.Mail, left int) {
	store := &c.world.store
	c.world.Later(func() {
		mail.Count = left
		store.deliveries = slices.DeleteFunc(store.deliveries, func(d loginapi.Delivery) bool { return d.ID == mail.ID })
		store.deliveries = append(store.deliveries, loginapi.Delivery{ID: mail.ID, Left: left})
	})
}
