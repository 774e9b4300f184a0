package tune

import (
	"cmp"
	"fmt"
	"maps"
	"math"
	"slices"

	"github.com/tracereplay/tracereplay/internal/summary"
	"github.com/tracereplay/tracereplay/internal/table"
	"github.com/tracereplay/tracereplay/internal/words"
)

// CommonErrors returns up to three mean errors within the range that the most predictors cover.
func CommonErrors(rows []*summary.Row) []float64 {
	lows, highs := map[string]float64{}, map[string]float64{}
	for _, r := range rows {
		if e, p := r.ErrorMean(), r.Predictor(); e > 0 {
			lows[p], highs[p] = math.Min(cmp.Or(lows[p], e), e), math.Max(highs[p], e)
		}
	}
	var low, high float64
	most := 0
	for _, from := range slices.Sorted(maps.Values(lows)) {
		covering, to := 0, math.Inf(1)
		for p := range lows {
			if lows[p] <= from && from < highs[p] {
				covering, to = covering+1, math.Min(to, highs[p])
			}
		}
		if covering > most {
			most, low, high = covering, from, to
		}
	}
	if most == 0 {
		return nil
	}
	var errors []float64
	for _, share := range []float64{0.1, 0.5, 0.9} {
		errors = append(errors, words.Round(low*math.Pow(high/low, share), 3))
	}
	return slices.Compact(errors)
}

// An equal is a predictor's fewest packets at one mean error, over its curves.
type equal struct {
	meanError, packets, ratio float64
	predictor, curve          string
}

// EqualError gives each predictor's packets at some mean errors. For people, the errors go across.
func EqualError(rows []*summary.Row, errors []float64, forPeople bool) *table.Table {
	predictors, curves := summary.Predictors(rows), summary.Curves(rows)
	var all []equal
	for _, meanError := range errors {
		first, reckoned := len(all), math.NaN()
		for _, predictor := range predictors {
			all = append(all, equal{meanError: meanError, packets: math.NaN(), predictor: predictor})
		}
		for _, c := range curves {
			packets, e := c.PacketsAt(meanError), &all[first+slices.Index(predictors, c.Predictor())]
			if math.IsNaN(packets) {
				continue
			}
			if !(e.packets <= packets) {
				e.packets, e.curve = packets, c.Name
			}
			if c.Rows[0].IsDeadReckoning() && !(reckoned <= packets) {
				reckoned = packets
			}
		}
		for i := first; i < len(all); i++ {
			all[i].ratio = all[i].packets / reckoned
		}
	}
	if forPeople {
		return acrossErrors(all, predictors)
	}
	return &table.Table{Rows: len(all), Columns: []table.Column{
		table.Float("error_mean", "", func(i int) float64 { return all[i].meanError }),
		table.Text("predictor", "", func(i int) string { return all[i].predictor }),
		table.Text("curve", "", func(i int) string { return all[i].curve }),
		table.Float("packets", "", func(i int) float64 { return all[i].packets }),
		table.Float("packets_ratio", "", func(i int) float64 { return all[i].ratio }),
	}}
}

func acrossErrors(all []equal, predictors []string) *table.Table {
	t := &table.Table{Rows: len(predictors)}
	t.Add(table.Text("", "predictor", func(i int) string { return predictors[i] }))
	for column := range slices.Chunk(all, len(predictors)) {
		t.Add(table.Text("", "at "+words.Rough(column[0].meanError), func(i int) string {
			switch e := column[i]; {
			case math.IsNaN(e.packets):
				return ""
			case math.IsNaN(e.ratio):
				return fmt.Sprintf("%.0f", e.packets)
			default:
				return fmt.Sprintf("%.0f (%.2f)", e.packets, e.ratio)
			}
		}))
	}
	return t
}
