package tune

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/tracereplay/tracereplay/internal/settings"
	"github.com/tracereplay/tracereplay/internal/summary"
	"github.com/tracereplay/tracereplay/internal/words"
)

func logRange(from, to float64) string {
	return fmt.Sprintf("-t log:%s:%s:9", words.Exact(words.Round(from, 2)), words.Exact(words.Round(to, 2)))
}

// AdviceWhenNoneFits names the nearest miss, and what to sweep next.
func (b Budget) AdviceWhenNoneFits(rows []*summary.Row) (miss, advice string) {
	nearest := slices.MinFunc(rows, func(x, y *summary.Row) int {
		_, overX := b.strain(x)
		_, overY := b.strain(y)
		return cmp.Compare(overX, overY)
	})
	bound, over := b.strain(nearest)
	miss = fmt.Sprintf("The nearest is %s, at %s against --%s %s.", nearest.Setting.Label, words.Rough(bound.of(nearest)), bound.Flag, words.Exact(bound.Limit))
	opposed := slices.ContainsFunc(b, func(other Bound) bool { return other.Traffic != bound.Traffic && other.of(nearest)*over > other.Limit })
	switch t := nearest.Threshold(); {
	case opposed:
		return miss, "The bounds on error and on traffic pull against each other: loosen one, or sweep other predictors and --lookback 1,2,4,8."
	case !(t > 0) || math.IsInf(over, 0):
		return miss, "Loosen that bound, or sweep other thresholds and heartbeats."
	case bound.Traffic:
		// Packets fall with about the square root of the threshold.
		return miss, "Sweep larger thresholds next: " + logRange(t, 2*t*over*over)
	case bound.of(nearest) > 3*t:
		return miss, "That is far above its threshold, so it comes from the start of a trace, a jump or the network's delay: try --warmup 0.5 or --max-speed, or bound the mean error. Else sweep smaller thresholds: " + logRange(t/over/2, t)
	default:
		return miss, "Sweep smaller thresholds next: " + logRange(t/over/2, t)
	}
}

// AdviceAtEdge says what to sweep next when a better setting may lie beyond the sweep, or is empty.
func (b Budget) AdviceAtEdge(best *summary.Row, rows []*summary.Row) string {
	curves := summary.Curves(rows)
	curve := curves[slices.IndexFunc(curves, func(c *summary.Curve) bool { return slices.Contains(c.Rows, best) })].Rows
	lookback, longest, shortest := best.Setting.Int(settings.Lookback), 0, math.MaxInt
	for _, r := range rows {
		if r.Predictor() == best.Predictor() {
			longest, shortest = max(longest, r.Setting.Int(settings.Lookback)), min(shortest, r.Setting.Int(settings.Lookback))
		}
	}
	switch t := best.Threshold(); {
	case t > 0 && !b.OnlyTraffic() && best == curve[len(curve)-1]:
		return "Its threshold is the largest of the sweep, so a larger one may do better. Sweep next: " + logRange(t, 4*t)
	case t > 0 && b.OnlyTraffic() && best == curve[0]:
		return "Its threshold is the smallest of the sweep, so a smaller one may do better. Sweep next: " + logRange(t/4, t)
	case lookback == longest && longest > shortest:
		return fmt.Sprintf("Its look-back is the longest of the sweep, so a longer one may do better. Sweep next: --lookback %d,%d,%d", lookback, 2*lookback, 4*lookback)
	}
	return ""
}

// Flags returns a function that gives a row's replay flags. They override every
// list of its sweep file, so they also name a default where the sweep had other values.
func Flags(all []*summary.Row) func(*summary.Row) string {
	swept := map[string]bool{}
	for _, r := range all {
		for _, part := range strings.Fields(r.Setting.Label) {
			if name, _, named := strings.Cut(part, "="); named {
				swept[name] = true
			}
		}
	}
	return func(r *summary.Row) string {
		flags := settings.Flags(r.Setting.Label)
		for _, key := range settings.Sender[settings.TimeSpace:] {
			d := settings.Of(key)
			applies := key == settings.Heartbeat || r.Setting.Setting[key].Set && (key != settings.TimeSpace || r.Metric() == "combined")
			if applies && swept[d.Flag] && d.Default != "" && !slices.Contains(flags, "--"+d.Flag) {
				flags = append(flags, "--"+d.Flag, d.Default)
			}
		}
		return strings.Join(flags, " ")
	}
}
