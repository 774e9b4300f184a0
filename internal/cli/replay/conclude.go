package replay

import (
	"fmt"

	"github.com/tracereplay/tracereplay/internal/cli"
	"github.com/tracereplay/tracereplay/internal/results"
	"github.com/tracereplay/tracereplay/internal/stats"
	"github.com/tracereplay/tracereplay/internal/summary"
	"github.com/tracereplay/tracereplay/internal/sweep"
	"github.com/tracereplay/tracereplay/internal/table"
	"github.com/tracereplay/tracereplay/internal/words"
)

// The closing tables have at most this many lines.
const glanceLines, remoteLines = 18, 12

// noteTally tells of settings that did not do what they are for.
func noteTally(console *cli.Console, t sweep.Tally) {
	// Under one packet in a hundred changes nothing that a user could see.
	if t.Combined > 0 && 100*t.CombinedByTimeSpace < t.Combined {
		console.Note("under combined, the time-space limit sent %d of %s, so it differs little from spatial; a tighter limit, such as --time-space 0.25x, gives it effect",
			t.CombinedByTimeSpace, words.Count(t.Combined, "packet"))
	}
	if 2*t.Fallbacks > t.Shifted {
		console.Note("hsm-shift fell back to dead reckoning in %s of its packets: the traces may share no course with their strategy; see analyze plot course",
			words.Percent(float64(t.Fallbacks)/float64(t.Shifted)))
	}
}

// conclude prints the closing tables from the results as they were written.
func (c *sweeper) conclude(console *cli.Console) error {
	d := c.destination
	sets, err := results.Open(d.dir)
	if err != nil {
		return err
	}
	s, err := summary.Summarise(sets, summary.Query{})
	if err != nil {
		return err
	}
	if err := printGlance(console, s, *d.format); err != nil {
		return err
	}
	d.farewell(console, "", "report")
	return nil
}

func printGlance(console *cli.Console, s *summary.Summary, format table.Format) error {
	if !format.ForPeople() {
		return console.Print("", s.JoinedTable(), format)
	}
	if len(s.Rows) == 0 {
		return nil
	}
	glance, caption := s.Glance(glanceLines)
	all := s.Remotes()
	if err := console.Print(caption, glance, format); err != nil || len(all) == 0 {
		return err
	}
	shown := all
	if len(all) > remoteLines {
		typical := summary.Typical(s.Rows)
		shown = nil
		for _, row := range typical {
			shown = append(shown, stats.Spaced(row.Remotes, max(remoteLines/len(typical), 1))...)
		}
	}
	remote, shared := s.RemoteTable(shown)
	if caption = summary.RemoteCaption(shared); remote.Rows < len(all) {
		caption = fmt.Sprintf("%s (%d of %d rows):", caption[:len(caption)-1], remote.Rows, len(all))
	}
	return console.PrintNext(caption, remote, format)
}

// printSize is --dry-run.
func printSize(console *cli.Console, plan *sweep.Plan, format table.Format) error {
	runs, ticks := plan.Size()
	bytes, err := plan.RoughBytes()
	if err != nil {
		return err
	}
	constant := func(name string, n int) table.Column { return table.Int(name, name, func(int) int { return n }) }
	return console.Print("", &table.Table{Rows: 1, Columns: []table.Column{
		constant("traces", len(plan.Study.Traces)), constant("settings", len(plan.Settings)), constant("runs", runs), constant("ticks", ticks),
		table.Int("remote_rows", "remote rows", func(int) int { return runs * len(plan.Networks) * plan.Repeats }),
		table.Int("rough_bytes", "", func(int) int { return bytes }),
		table.Text("", "rough size", func(int) string { return words.Bytes(bytes) }),
	}}, format)
}
