// Command ridgelined runs and tests Ridgeline's servers.
package main

import "ridgeline/host"

func main() { host.Main(host.Game{}) }
