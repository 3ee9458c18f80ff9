package main

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"math"
	"slices"
	"text/tabwriter"
	"time"
)

const (
	// settling is left out of the measurement, after the bots have joined.
	settling = 1500 * time.Millisecond
	// spareSeconds is how much longer the bots play than is measured. It covers the settling, and the
	// time taken to notice that they are in.
	spareSeconds  = 5
	memorySamples = 10
)

// contender is a kind of server, and the bots that play on it.
type contender struct {
	name string
	// serve returns the processes to measure, once they take players.
	serve func(context.Context, *trial) ([]*process, error)
	// play returns once the bots are in. When their time is up, their process prints a report and ends.
	play func(context.Context, *trial) (*process, error)
}

// report is the part of the bots' JSON that the benchmark itself reads.
type report struct {
	Bots            int     `json:"bots"`
	TickHz          float64 `json:"tick_hz"`
	BytesPerClientS float64 `json:"bytes_per_client_s"`
}

// result is one measurement of one server.
type result struct {
	Server             string          `json:"server"`
	CPUUsPerPlayerTick float64         `json:"cpu_us_per_player_tick"`
	SupportUs          float64         `json:"support_us_per_player_tick,omitempty"`
	Spread             []int           `json:"players_on_each,omitempty"`
	KernelShare        float64         `json:"kernel_share"`
	BotsCores          float64         `json:"bots_cores"`
	EmptyKB            int             `json:"empty_kb"`
	ResidentKB         []int           `json:"resident_kb"`
	KBPerPlayer        int             `json:"kb_per_player"`
	Bots               json.RawMessage `json:"bots"`

	report report
}

// measure is the one method by which every server is judged.
func (o options) measure(ctx context.Context, c contender, folder string) (result, error) {
	t, err := newTrial(folder)
	if err != nil {
		return result{}, err
	}
	defer t.stop()
	servers, err := c.serve(ctx, t)
	if err != nil {
		return result{}, err
	}
	empty, err := usageOf(servers...)
	if err != nil {
		return result{}, err
	}
	bots, err := c.play(ctx, t)
	if err != nil {
		return result{}, err
	}
	used, err := o.sample(ctx, t, servers, bots)
	if err != nil {
		return result{}, err
	}

	r := result{Server: c.name, EmptyKB: empty.residentKB}
	if len(servers) > 1 {
		r.Spread = playersOnEach(ctx, t)
	}
	r.Bots, err = bots.output(ctx)
	if err != nil {
		return result{}, err
	}
	if err := json.Unmarshal(r.Bots, &r.report); err != nil {
		return result{}, fmt.Errorf("cannot read the bots' report: %w", err)
	}
	if r.report.TickHz == 0 {
		return result{}, errors.New("the bots saw no ticks")
	}

	cores, kernelCores := coresUsed(used.servers)
	playerTicksPerSecond := float64(o.Players) * r.report.TickHz
	r.CPUUsPerPlayerTick = round(cores * 1e6 / playerTicksPerSecond)
	if cores > 0 {
		r.KernelShare = round(kernelCores / cores)
	}
	if t.support != nil {
		supportCores, _ := coresUsed(used.support)
		r.SupportUs = round(supportCores * 1e6 / playerTicksPerSecond)
	}
	botsCores, _ := coresUsed(used.bots)
	r.BotsCores = round(botsCores)
	for _, u := range used.servers[1:] {
		r.ResidentKB = append(r.ResidentKB, u.residentKB)
	}
	r.KBPerPlayer = (slices.Max(r.ResidentKB) - r.EmptyKB) / o.Players
	return r, nil
}

// samples are usage at even steps through the measured time.
type samples struct{ servers, bots, support []usage }

func (o options) sample(ctx context.Context, t *trial, servers []*process, bots *process) (used samples, err error) {
	wait := settling
	for range memorySamples + 1 {
		if err := sleep(ctx, wait); err != nil {
			return used, err
		}
		wait = time.Duration(o.Seconds) * time.Second / memorySamples
		serversUsage, serversErr := usageOf(servers...)
		botsUsage, botsErr := usageOf(bots)
		if err := errors.Join(serversErr, botsErr); err != nil {
			return used, err
		}
		used.servers = append(used.servers, serversUsage)
		used.bots = append(used.bots, botsUsage)
		if t.support == nil {
			continue
		}
		supportUsage, err := usageUnder(t.support.cmd.Process.Pid)
		if err != nil {
			return used, err
		}
		used.support = append(used.support, supportUsage)
	}
	return used, nil
}

// coresUsed returns the CPU seconds used in each second, in all and by the kernel.
func coresUsed(samples []usage) (all, kernel float64) {
	first := samples[0]
	last := samples[len(samples)-1]
	seconds := last.at.Sub(first.at).Seconds()
	user := (last.userSeconds - first.userSeconds) / seconds
	kernel = (last.kernelSeconds - first.kernelSeconds) / seconds
	return user + kernel, kernel
}

func round(x float64) float64 { return math.Round(x*100) / 100 }

// printTable shows each server's median round, by CPU, and compares the first server with the others.
func printTable(w io.Writer, results [][]result) error {
	table := tabwriter.NewWriter(w, 0, 0, 3, ' ', 0)
	fmt.Fprintln(table, "\nServer\tPlayers\tTicks/s\tµs a player a tick\tBytes/s a player\tRidgeline's CPU over this")
	ours := medianRound(results[0])
	for _, rounds := range results {
		r := medianRound(rounds)
		ratio := ours.CPUUsPerPlayerTick / r.CPUUsPerPlayerTick
		fmt.Fprintf(table, "%s\t%d\t%.1f\t%.1f\t%.0f\t%.2f\n",
			r.Server, r.report.Bots, r.report.TickHz, r.CPUUsPerPlayerTick, r.report.BytesPerClientS, ratio)
	}
	return table.Flush()
}

func medianRound(rounds []result) result {
	byCPU := func(a, b result) int { return cmp.Compare(a.CPUUsPerPlayerTick, b.CPUUsPerPlayerTick) }
	sorted := slices.SortedFunc(slices.Values(rounds), byCPU)
	return sorted[len(sorted)/2]
}
