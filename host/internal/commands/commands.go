// Package commands is the command line of ridgelined, and of any program made with package host.
package commands

import (
	"context"
	_ "embed"
	"strconv"
	"strings"

	"github.com/alecthomas/kong"

	"ridgeline/gameserver"
	"ridgeline/host/internal/cli"
	"ridgeline/host/internal/games"
)

type commands struct {
	Up          upCommand          `cmd:"" help:"Run PostgreSQL, a login server and game servers on this machine."`
	Login       loginCommand       `cmd:"" help:"Run a login server."`
	Game        gameCommand        `cmd:"" help:"Run a game server."`
	Migrate     migrateCommand     `cmd:"" help:"Bring the database's schema up to date."`
	Backup      backupCommand      `cmd:"" help:"Save the database to a file, even while people play."`
	Restore     restoreCommand     `cmd:"" help:"Put the database back as it was at a backup."`
	Account     accountCommand     `cmd:"" help:"Manage accounts: bans, mutes, roles, names, passwords and registration."`
	Report      reportCommand      `cmd:"" help:"Read and close players' reports."`
	Address     addressCommand     `cmd:"" help:"Ban network addresses."`
	Invite      inviteCommand      `cmd:"" help:"Manage the codes that let players register while registration is closed."`
	Name        nameCommand        `cmd:"" help:"Reserve names."`
	Keep        keepCommand        `cmd:"" help:"Say how long chat and visits are kept."`
	Announce    announceCommand    `cmd:"" help:"Show a line to everyone who is playing."`
	Motd        motdCommand        `cmd:"" help:"Set the message of the day."`
	Maintenance maintenanceCommand `cmd:"" help:"Close the game to all but staff, or open it again."`
	Key         keyCommand         `cmd:"" help:"Manage the keys that game servers sign in with."`
	Status      statusCommand      `cmd:"" help:"List the game servers, with their players and ping."`
	World       worldCommand       `cmd:"" help:"Make, check and draw worlds."`
	New         newCommand         `cmd:"" help:"Start a game of your own, as a Go module."`
	Loadtest    loadtestCommand    `cmd:"" help:"Play many bots over real connections, and measure."`
	Version     cli.Version        `cmd:"" help:"Print the version."`
}

// longHelp holds the help that is too long for a struct tag.
var longHelp = kong.Vars{
	"at_help": "Show this sample too, counting from 0 at the north-west corner. It can be repeated.",
	"behaviour_help": "walk: wander without pause. crowd: mill about within 50 m of each other. fight: play laser tag. " +
		"gather: gather, craft, build and fight in a game with things. trade: pass coins to each other there.",
	"database_help":  "PostgreSQL, as postgres://user:password@host:5432/name.",
	"duration_help":  "How long to measure, once all bots are in; Ctrl-C ends it early",
	"flood_help":     "How much of the ground is under water (default: none of a heightmap, and 6 of generated ground).",
	"format_help":    "For a colour picture: terrarium, terrain-rgb, or grey for its brightness. For an oddly named file: raw, hgt or asc.",
	"heightmap_help": "PNG, BMP, JPEG, PGM, PPM, TIFF, GeoTIFF, RAW, R16, SRTM .hgt or ESRI ASCII grid. It is copied into the folder.",
	"instance_help":  "Names the stored copy of the world that it runs, with what players have built (default: its name).",
	"origins_help":   "Admit only these web pages, and those on this host and the login server's (default: any).",
}

//go:embed examples.txt
var examples string

// DefaultName is the program's name, unless an author gives another.
const DefaultName = "ridgelined"

// Main runs the command that the program's arguments name. The data folder is the default of --data-dir.
func Main(name, dataDir string, menu games.Menu) {
	renamed := strings.ReplaceAll(examples, DefaultName+" ", name+" ")
	options := append(cli.Options(name, "Ridgeline's servers. Start with: "+name+" up", renamed, menu),
		kong.Vars{
			"data_dir": dataDir,
			"capacity": strconv.Itoa(gameserver.DefaultCapacity),
			"budget":   strconv.Itoa(gameserver.DefaultBudget),
		},
		longHelp,
	)
	cli.Run(kong.Must(&commands{}, options...))
}

type upCommand struct{ cli.Up }

func (c upCommand) Run(ctx context.Context, menu games.Menu) error {
	s, err := c.Start(ctx, menu)
	if err != nil {
		return err
	}
	s.Wait(ctx)
	return s.Stop()
}
