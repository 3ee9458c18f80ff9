package commands

import (
	"context"
	"strings"

	"ridgeline/internal/staff"
)

type announceCommand struct {
	Database databaseFlags `embed:""`

	Message []string `arg:"" help:"Up to 200 characters."`
}

func (c announceCommand) Run(ctx context.Context) error {
	return c.Database.obey(ctx, staff.Announce(strings.Join(c.Message, " ")))
}

type motdCommand struct {
	Database databaseFlags `embed:""`

	Message []string `arg:"" optional:"" help:"Up to 200 characters. Leave it out to see the one that is set, or give \"\" to clear it."`
}

func (c motdCommand) Run(ctx context.Context) error {
	if len(c.Message) == 0 {
		return c.Database.admin(ctx, `SELECT coalesce(motd, 'There is no message of the day') FROM admin.settings`)
	}
	return c.Database.obey(ctx, staff.SetMOTD(strings.Join(c.Message, " ")))
}

type maintenanceCommand struct {
	Database databaseFlags `embed:""`

	Start maintenanceStart `cmd:"" help:"Count down, and then put out and keep out everyone but staff."`
	End   maintenanceEnd   `cmd:"" aliases:"cancel" help:"Cancel the countdown, or let players in again."`
}

type (
	maintenanceStart struct {
		Reason string     `arg:"" optional:"" help:"What players are told."`
		In     staff.Span `placeholder:"TIME" help:"How long to count down, such as 10m (default: start at once)."`
	}
	maintenanceEnd struct{}
)

func (c maintenanceStart) Run(ctx context.Context, m *maintenanceCommand) error {
	return m.Database.obey(ctx, staff.StartMaintenance(c.In, c.Reason))
}

func (maintenanceEnd) Run(ctx context.Context, m *maintenanceCommand) error {
	return m.Database.obey(ctx, staff.EndMaintenance())
}
