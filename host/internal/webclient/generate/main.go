// Command generate builds the browser client into the folder that package
// webclient embeds.
package main

import (
	"context"
	"log"

	"ridgeline/host/internal/webclient"
)

func main() {
	client, err := webclient.Build(context.Background(), "../../..")
	if err == nil {
		err = client.Save("built")
	}
	if err != nil {
		log.Fatal(err)
	}
}
