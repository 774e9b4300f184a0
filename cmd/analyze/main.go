// Command analyze sums up, tunes, draws and reports the results that replay wrote.
package main

import (
	"os"

	"github.com/tracereplay/tracereplay/internal/cli/analyze"
)

func main() {
	os.Exit(analyze.Program.Run(os.Args[1:], os.Stdin, os.Stdout, os.Stderr))
}
