// Command serve runs a private PostgreSQL in a folder, for tests. It prints the database's URL, and stops
// when its standard input ends, so that no database outlives a test that crashes.
package main

import (
	"context"
	"fmt"
	"io"
	"log"
	"os"

	"ridgeline/host/internal/localpg"
)

func main() {
	if len(os.Args) != 2 {
		log.Fatal("usage: serve FOLDER")
	}
	server, err := localpg.Start(context.Background(), localpg.Config{Dir: os.Args[1]})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(server.URL)
	_, _ = io.Copy(io.Discard, os.Stdin) // any end will do
	if err := server.Stop(); err != nil {
		log.Fatal(err)
	}
}
