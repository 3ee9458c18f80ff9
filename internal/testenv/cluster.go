package testenv

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
	"os/exec"
	"strings"
)

// Cluster is a PostgreSQL server, started as `ridgelined up` starts one.
type Cluster struct {
	URL string // of a superuser

	command  *exec.Cmd
	input    io.Closer
	problems bytes.Buffer
}

// StartCluster starts the PostgreSQL in a folder, creating it if need be.
func StartCluster(dir string) (*Cluster, error) {
	c := &Cluster{command: goCommand("run", "./host/internal/localpg/serve", dir)}
	c.command.Stderr = &c.problems
	input, inputErr := c.command.StdinPipe()
	output, outputErr := c.command.StdoutPipe()
	if err := errors.Join(inputErr, outputErr, c.command.Start()); err != nil {
		return nil, err
	}
	c.input = input
	line, err := bufio.NewReader(output).ReadString('\n')
	if err != nil {
		return nil, errors.Join(err, c.Stop())
	}
	c.URL = strings.TrimSpace(line)
	return c, nil
}

// Stop shuts PostgreSQL down, unless it has crashed, and waits for it.
func (c *Cluster) Stop() error {
	c.input.Close()
	if err := c.command.Wait(); err != nil {
		return fmt.Errorf("PostgreSQL: %w: %s", err, &c.problems)
	}
	return nil
}
