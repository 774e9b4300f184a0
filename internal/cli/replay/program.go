// Package replay is the replay command and its sub-commands.
package replay

import "github.com/tracereplay/tracereplay/internal/cli"

// Program is the replay command.
var Program = cli.Program{Name: "replay", Commands: []cli.Command{sweepCommand, inspectCommand, learnCommand, sampleCommand, swarmCommand}}
