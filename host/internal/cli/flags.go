package cli

import (
	"errors"
	"fmt"
	"io/fs"

	"ridgeline/host/internal/stack"
)

// localHelp is too long for its struct tag.
const localHelp = "Data folder of a running 'up', whose local.json stands in for flags left out"

// Local finds a running `ridgelined up`, for flags that were left out.
type Local struct {
	DataDir string `default:"${data_dir}" type:"path" placeholder:"DIR" help:"${local_help} (default: ${default})."`
}

// Fill sets an empty flag from the running stack.
func (l Local) Fill(flag string, value *string, pick func(stack.Addresses) string) error {
	if *value != "" {
		return nil
	}
	addresses, err := stack.Find(l.DataDir)
	if errors.Is(err, fs.ErrNotExist) {
		return fmt.Errorf("%s is needed, since no `ridgelined up` is running on %s", flag, l.DataDir)
	}
	*value = pick(addresses)
	return err
}
