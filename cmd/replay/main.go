// Command replay replays recordings through predictors and thresholds, and writes the results.
package main

import (
	"os"

	"github.com/tracereplay/tracereplay/internal/cli/replay"
)

func main() {
	os.Exit(replay.Program.Run(os.Args[1:], os.Stdin, os.Stdout, os.Stderr))
}
