package commands

import (
	"context"

	"ridgeline/internal/staff"
)

type addressCommand struct {
	Database databaseFlags `embed:""`

	Ban   addressBan   `cmd:"" help:"Keep an address or a network from registering, logging in and playing."`
	Unban addressUnban `cmd:"" help:"End the ban of an address or a network."`
	List  addressList  `cmd:"" help:"List the bans of addresses."`
}

type (
	addressBan struct {
		Address string     `arg:"" help:"Such as 203.0.113.7, or 203.0.113.0/24."`
		Reason  string     `arg:"" optional:"" help:"What those who come from it are told."`
		For     staff.Span `required:"" placeholder:"TIME" help:"How long, such as 12h or 7d."`
	}
	addressUnban struct {
		Address string `arg:"" help:"As it was banned."`
	}
	addressList struct{}
)

func (c addressBan) Run(ctx context.Context, a *addressCommand) error {
	return a.Database.obey(ctx, staff.BanAddress(c.Address, c.Reason, c.For))
}

func (c addressUnban) Run(ctx context.Context, a *addressCommand) error {
	return a.Database.obey(ctx, staff.UnbanAddress(c.Address))
}

func (addressList) Run(ctx context.Context, a *addressCommand) error {
	return a.Database.admin(ctx, `
		SELECT format('%s  until %s  %s', abbrev(address::inet), until::timestamptz(0), reason) FROM admin.address_bans ORDER BY address`)
}

type inviteCommand struct {
	Database databaseFlags `embed:""`

	Create inviteCreate `cmd:"" help:"Print a new code."`
	Revoke inviteRevoke `cmd:"" help:"End an invite."`
	List   inviteList   `cmd:"" help:"List the invites that can still be used."`
}

type (
	inviteCreate struct {
		Note string `arg:"" optional:"" help:"To remind you whom it is for."`
		Uses int64  `default:"1" placeholder:"N" help:"How many accounts it can make (default: ${default})."`
		timed
	}
	inviteRevoke struct {
		Code string `arg:"" help:"The invite's code."`
	}
	inviteList struct{}
)

func (c inviteCreate) Run(ctx context.Context, i *inviteCommand) error {
	return i.Database.obey(ctx, staff.CreateInvite(c.Uses, c.Note, c.For))
}

func (c inviteRevoke) Run(ctx context.Context, i *inviteCommand) error {
	return i.Database.obey(ctx, staff.RevokeInvite(c.Code))
}

func (inviteList) Run(ctx context.Context, i *inviteCommand) error {
	return i.Database.admin(ctx, `
		SELECT concat_ws('  ', code, format('%s of %s used', used, uses), 'until ' || nullif(until, 'infinity')::timestamptz(0), note)
		FROM admin.invites WHERE usable ORDER BY created_at`)
}

type nameCommand struct {
	Database databaseFlags `embed:""`

	Reserve nameReserve `cmd:"" help:"Keep players from choosing a name."`
	Release nameRelease `cmd:"" help:"Let players choose a name again."`
	List    nameList    `cmd:"" help:"List the reserved names."`
}

type (
	nameReserve struct {
		Name string `arg:"" help:"A name, in which * stands for anything."`
	}
	nameRelease nameReserve
	nameList    struct{}
)

func (c nameReserve) Run(ctx context.Context, n *nameCommand) error {
	return n.Database.obey(ctx, staff.ReserveName(c.Name))
}

func (c nameRelease) Run(ctx context.Context, n *nameCommand) error {
	return n.Database.obey(ctx, staff.ReleaseName(c.Name))
}

func (nameList) Run(ctx context.Context, n *nameCommand) error {
	return n.Database.admin(ctx, `SELECT concat_ws('  ', name, 'taken from ' || taken_from) FROM admin.reserved_names ORDER BY name`)
}
