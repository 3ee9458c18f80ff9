package commands

import (
	"context"
	"strconv"

	"ridgeline/internal/staff"
)

type reportCommand struct {
	Database databaseFlags `embed:""`

	List  reportList  `cmd:"" help:"List the open reports, oldest first."`
	Show  reportShow  `cmd:"" help:"Print a report, with the chat that is attached to it."`
	Close reportClose `cmd:"" help:"Take a report off the queue."`
}

type (
	reportList struct{}
	reportShow struct {
		Number int64 `arg:"" help:"The report's number."`
	}
	reportClose struct {
		reportShow
		Note string `arg:"" optional:"" help:"What was decided."`
	}
)

const reportHeading = `format('%s  %s  %s reported %s: %s', id, at::timestamptz(0), reporter, coalesce("character", account), reason)`

func (reportList) Run(ctx context.Context, r *reportCommand) error {
	return r.Database.admin(ctx, `SELECT `+reportHeading+` FROM admin.reports WHERE closed_at IS NULL ORDER BY id`)
}

func (c reportShow) Run(ctx context.Context, r *reportCommand) error {
	return r.Database.admin(ctx, `
		SELECT coalesce((
			SELECT concat_ws(E'\n', `+reportHeading+`, (
				SELECT string_agg(format('  %s  [%s] %s%s: %s', at::time(0), channel, "from", ' to ' || "to", text), E'\n')
				FROM jsonb_to_recordset(lines) line (at timestamptz, channel text, "from" text, "to" text, text text)
			), 'Closed by ' || closed_by || coalesce(': ' || note, ''))
			FROM admin.reports WHERE id = given[1]::bigint
		), refuse('not_found', 'no report has the number ' || given[1])::text) FROM given`, strconv.FormatInt(c.Number, 10))
}

func (c reportClose) Run(ctx context.Context, r *reportCommand) error {
	return r.Database.obey(ctx, staff.CloseReport(c.Number, c.Note))
}

type keepCommand struct {
	Database databaseFlags `embed:""`

	Chat   keepChat   `cmd:"" help:"Say how long chat is kept: up to 90 days, or 0s to record none. It starts at 7 days."`
	Visits keepVisits `cmd:"" help:"Say how long visits are kept: 2 days to 10 years. It starts at 90 days."`
}

type (
	keepChat struct {
		Time staff.Span `arg:"" help:"Such as 36h or 30d."`
	}
	keepVisits keepChat
)

func (c keepChat) Run(ctx context.Context, k *keepCommand) error {
	return k.Database.obey(ctx, staff.KeepChat(c.Time))
}

func (c keepVisits) Run(ctx context.Context, k *keepCommand) error {
	return k.Database.obey(ctx, staff.KeepVisits(c.Time))
}
