package replay

import (
	"cmp"
	"context"
	"strconv"

	"github.com/tracereplay/tracereplay/hsm"
	"github.com/tracereplay/tracereplay/internal/cli"
	"github.com/tracereplay/tracereplay/internal/table"
	"github.com/tracereplay/tracereplay/internal/words"
	"github.com/tracereplay/tracereplay/traces"
)

var learnCommand = cli.Command{
	Name: "learn", Arguments: "FILE|FOLDER ... -o FILE", Summary: "learn a strategy, to use on other recordings",
	About:    "Learns the routes of a course from all the recordings, and writes them as a trace file for --strategy.",
	Examples: []string{"replay learn practice/ -o course.csv", "replay race.csv --strategy course.csv"},
	Setup: func(flags *cli.Flags) cli.Action {
		out, format, in := newOutputFile(flags, "the `FILE` to write: .csv, .parquet, or - for standard output"), flags.Format(), newInput(flags)
		return func(ctx context.Context, console *cli.Console, args []string) error {
			if err := cmp.Or(needsInput(args), out.check(true), in.check(console), console.CheckFormat(*format)); err != nil {
				return err
			}
			study, err := in.load(ctx, console, args)
			if err != nil {
				return err
			}
			strategy, err := cli.Interruptible(ctx, func() (*hsm.Strategy, error) { return hsm.Learn(study.Traces, study.Up) })
			if err != nil {
				return err
			}
			routes := strategy.Routes()
			if err := out.write(console, strategyTable(routes, study.Origin)); err != nil || out.path == "-" {
				return err
			}
			return console.Print("Wrote "+words.Count(len(routes), "route")+" to "+out.path+":", routeTable(routes), *format)
		}
	},
}

func asTraces(routes []hsm.Route) []*traces.Trace {
	all := make([]*traces.Trace, len(routes))
	for i, route := range routes {
		all[i] = &traces.Trace{Samples: route.Points}
	}
	return all
}

// strategyTable keeps latitude and longitude, so that the file fits recordings with any origin.
func strategyTable(routes []hsm.Route, origin *traces.Origin) *table.Table {
	r, rows := newSampleRows(asTraces(routes))
	t := &table.Table{Rows: rows}
	t.Add(table.Text("participant", "", func(int) string { return "strategy" }), table.Int("attempt", "", r.trace))
	t.Add(r.columns(origin)...)
	t.Add(
		table.Text("closed", "", func(row int) string { return strconv.FormatBool(routes[r.trace(row)].Closed) }),
		table.Float("spread", "", func(row int) float64 { return routes[r.trace(row)].Spread }),
	)
	return t
}

func routeTable(routes []hsm.Route) *table.Table {
	all := asTraces(routes)
	return &table.Table{Rows: len(routes), Columns: []table.Column{
		table.Int("route", "route", func(i int) int { return i }),
		table.Text("shape", "shape", func(i int) string { return map[bool]string{true: "loop", false: "open"}[routes[i].Closed] }),
		table.Int("points", "points", func(i int) int { return len(routes[i].Points) }),
		table.Float("length", "length", func(i int) float64 { return all[i].Length() }),
		table.Float("duration_s", "duration s", func(i int) float64 { return all[i].Duration() }),
		table.Float("spread", "spread", func(i int) float64 { return routes[i].Spread }).NullWhere(func(i int) bool { return routes[i].Spread == 0 }),
	}}
}
