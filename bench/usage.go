package main

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"time"
)

// clockTicks is the unit of CPU time in /proc, on every machine that Linux and Go share.
const clockTicks = 100

// usage is what some processes have used, over all their threads.
type usage struct {
	at            time.Time
	userSeconds   float64
	kernelSeconds float64
	residentKB    int
}

func (u *usage) add(more usage) {
	u.userSeconds += more.userSeconds
	u.kernelSeconds += more.kernelSeconds
	u.residentKB += more.residentKB
}

func usageOf(processes ...*process) (usage, error) {
	sum := usage{at: time.Now()}
	for _, p := range processes {
		if p.hasEnded() {
			return usage{}, p.failure()
		}
		u, err := readUsage(p.cmd.Process.Pid)
		if err != nil {
			return usage{}, err
		}
		sum.add(u)
	}
	return sum, nil
}

// usageUnder is for a process and all that it has started and that is still running.
func usageUnder(pid int) (usage, error) {
	sum, err := readUsage(pid)
	if err != nil {
		return usage{}, err
	}
	lists, err := filepath.Glob(fmt.Sprintf("/proc/%d/task/*/children", pid))
	for _, list := range lists {
		for child := range strings.FieldsSeq(contents(list)) {
			childPID, _ := strconv.Atoi(child) // the kernel wrote it
			u, childErr := usageUnder(childPID)
			sum.add(u)
			if !errors.Is(childErr, fs.ErrNotExist) { // it may just have ended
				err = errors.Join(err, childErr)
			}
		}
	}
	return sum, err
}

func readUsage(pid int) (usage, error) {
	stat, err := os.ReadFile(fmt.Sprintf("/proc/%d/stat", pid))
	if err != nil {
		return usage{}, err
	}

	// The fields are numbered as in proc_pid_stat(5). The second is the program's name, in brackets.
	line := string(stat)
	afterName := strings.Fields(line[strings.LastIndexByte(line, ')')+1:])
	field := func(number int) (int, error) { return strconv.Atoi(afterName[number-3]) }
	user, userErr := field(14)
	kernel, kernelErr := field(15)
	pages, pagesErr := field(24)
	return usage{
		at:            time.Now(),
		userSeconds:   float64(user) / clockTicks,
		kernelSeconds: float64(kernel) / clockTicks,
		residentKB:    pages * os.Getpagesize() / 1024,
	}, errors.Join(userErr, kernelErr, pagesErr)
}
