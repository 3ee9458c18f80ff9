// Command ridgeline is the game.
package main

import "ridgeline/host/desktop"

func main() { desktop.Main() }
