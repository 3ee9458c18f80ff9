package things

import (
	"slices"

	"ridgeline/gameserver/internal/content"
	"ridgeline/gameserver/rules"
)

// ownVerb is an action that the content describes. Its handler is not part of it.
func ownVerb(action *content.Action) verb {
	return verb{
		reach:    action.Reach,
		optional: !action.NeedsTarget,
		usesSlot: action.NeedsItem,
		cooldown: action.Cooldown,
		delay:    ownDelay,
		do:       doOwn,
	}
}

func ownDelay(d *deed) delay {
	action := d.world.content.Actions[d.Name]
	return delay{title: action.Title, seconds: action.Seconds}
}

func doOwn(d *deed) error {
	action := d.world.content.Actions[d.Name]
	about := d.standing()
	if action.NeedsTarget && (about == nil || !slices.Contains(about.kind.Actions, d.Name)) {
		return rules.Refuse("That cannot be done to it.")
	}
	if action.NeedsItem && !slices.Contains(d.item.ItemActions, d.Name) {
		return rules.Refuse("That cannot be done with it.")
	}
	if err := d.actor.exchange(action.Takes, action.Gives, 1); err != nil {
		return err
	}
	if action.Says != "" {
		d.actor.body.Tell(action.Says)
	}
	if action.Panel != "" {
		d.actor.setWindow(window{about: about, panel: action.Panel, reach: action.Reach})
	}
	return nil
}
