package commands

import (
	"encoding/json"
	"fmt"
	"os"
	"strconv"
	"strings"

	"ridgeline/internal/bake"
	"ridgeline/internal/gltf"
)

type worldModel struct {
	File string `arg:"" help:"The model: a .glb or a .gltf file."`
	JSON bool   `help:"Print JSON: its triangles, its joints and the names of its animations."`
}

type modelInfo struct {
	Triangles  int      `json:"triangles"`
	Joints     int      `json:"joints"`
	Animations []string `json:"animations"`
}

func (c worldModel) Run() error {
	file, err := gltf.ReadPath(c.File)
	if err != nil {
		return err
	}
	if file.Triangles > 0 { // a file of animations alone is sound, though it cannot be drawn
		if _, err := bake.Look(file, ""); err != nil {
			return fmt.Errorf("%s: %w", c.File, err)
		}
	}
	if c.JSON {
		return json.NewEncoder(os.Stdout).Encode(modelInfo{file.Triangles, file.Joints, file.AnimationNames()})
	}

	fmt.Printf("Triangles   %d\n", file.Triangles)
	fmt.Printf("Joints      %d\n", file.Joints)
	if bounds, err := bake.Measure(file); err == nil {
		size := bounds.High.Sub(bounds.Low)
		fmt.Printf("Size        %.3g m wide, %.3g m tall and %.3g m deep\n", size.X, size.Y, size.Z)
	}
	printNames("Parts", bake.Parts(file))
	printNames("Bones", bake.Bones(file))
	printNames("Animations", file.AnimationNames())
	if len(file.Ignored) > 0 {
		fmt.Printf("Not shown   %s\n", strings.Join(file.Ignored, "; "))
	}
	return nil
}

// printNames quotes them, as content does, in lines that fit a terminal.
func printNames(heading string, names []string) {
	const indent, width = 11, 100
	line := fmt.Sprintf("%-*s", indent, heading)
	if len(names) == 0 {
		line += " none"
	}
	for _, name := range names {
		word := " " + strconv.Quote(name)
		if len(line) > indent && len(line)+len(word) > width {
			fmt.Println(line)
			line = strings.Repeat(" ", indent)
		}
		line += word
	}
	fmt.Println(line)
}
