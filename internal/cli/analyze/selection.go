package analyze

import (
	"context"

	"github.com/tracereplay/tracereplay/internal/cli"
	"github.com/tracereplay/tracereplay/internal/results"
	"github.com/tracereplay/tracereplay/internal/summary"
	"github.com/tracereplay/tracereplay/internal/where"
)

// selection is the flags that say which runs are read.
type selection struct {
	where []string
	query summary.Query
}

func newSelection(flags *cli.Flags) *selection {
	s := &selection{}
	flags.Group("Selection").StringArrayVar(&s.where, "where", nil, "keep the runs that meet a `CONDITION`, as in predictor=hsm,hsm-shift or 'threshold<=2'")
	return s
}

// open opens the folders, or the newest results, and passes on what the user must know of them.
func (s *selection) open(console *cli.Console, dirs []string) (sets []*results.Set, err error) {
	if s.query.Where, err = where.Parse(s.where); err != nil {
		return nil, err
	}
	if len(dirs) == 0 {
		newest, err := results.Newest()
		if err != nil {
			return nil, err
		}
		console.Tell("Reading %s, the newest results.", newest)
		dirs = []string{newest}
	}
	sets, err = results.Open(dirs...)
	for _, set := range sets {
		if note := set.MissingNote(); note != "" {
			console.Note("%s", note)
		}
		if set.Synthetic() {
			console.Note("%s is from synthetic data", set.Dir)
		}
	}
	return sets, err
}

func (s *selection) summarise(ctx context.Context, sets []*results.Set) (*summary.Summary, error) {
	return cli.Interruptible(ctx, func() (*summary.Summary, error) { return summary.Summarise(sets, s.query) })
}
