package traces

import (
	"fmt"
	"math"
	"slices"
)

// A step this many times the usual one is a pause or a teleport.
const outlandish = 10

// splitAtBreaks cuts traces at the pauses and teleports that the options
// name, and tells of those that they do not.
func (l *loader) splitAtBreaks() {
	var pieces []*Trace
	var pauses, teleports breaks
	for _, trace := range l.study.Traces {
		usual := usualStep(trace)
		var cuts []int
		for i := 1; i < len(trace.Samples); i++ {
			dt, step := trace.interval(i), trace.step(i)
			switch {
			case l.MaxGap > 0 && dt > l.MaxGap+1e-9 || l.MaxSpeed > 0 && step > l.MaxSpeed*dt:
				cuts = append(cuts, i)
			case l.MaxGap == 0 && dt > outlandish*usual.interval && dt > 1:
				pauses.add(trace, i, dt, usual.interval)
			case l.MaxSpeed == 0 && step > outlandish*usual.length && step > outlandish*usual.speed*dt:
				teleports.add(trace, i, step/dt, usual.speed)
			}
		}
		pieces = append(pieces, trace.cut(cuts)...)
	}
	if cuts := len(pieces) - len(l.study.Traces); cuts > 0 {
		l.note("split traces at %s beyond --max-gap or --max-speed", count(cuts, "step"))
	}
	l.study.Traces = pieces
	if pauses.count > 0 {
		l.note("%s of up to %.3g s (first: %s); --max-gap %g would split traces there", count(pauses.count, "pause"), pauses.largest, pauses.first, pauses.suggestion())
	}
	if teleports.count > 0 {
		l.note("%s at up to %.0f units/s, like a teleport (first: %s); --max-speed %g would split traces there",
			count(teleports.count, "step"), teleports.largest, teleports.first, teleports.suggestion())
	}
}

// breaks sums up the steps of one kind that are out of the ordinary.
type breaks struct {
	count                    int
	first                    string
	smallest, largest, usual float64
}

func (b *breaks) add(trace *Trace, sample int, size, usual float64) {
	if b.count == 0 {
		b.first, b.smallest = fmt.Sprintf("%s, trace %s at %.1f s", trace.Source, trace.name(), trace.Samples[sample-1].T), size
	}
	b.count++
	b.smallest, b.largest, b.usual = min(b.smallest, size), max(b.largest, size), max(b.usual, usual)
}

// suggestion returns a round limit that is under every break, and near half the smallest.
func (b *breaks) suggestion() float64 {
	limit := max(b.smallest/2, min(5*b.usual, 0.9*b.smallest))
	var rounded float64
	_, _ = fmt.Sscan(fmt.Sprintf("%.2g", limit), &rounded) // a number that was just printed
	return rounded
}

// stepSize is a trace's median interval, and the length and speed that nine in ten of its moves stay under.
type stepSize struct{ interval, length, speed float64 }

func usualStep(trace *Trace) stepSize {
	const mostSteps = 256
	var intervals, lengths, speeds []float64
	for i := 1; i < len(trace.Samples); i += 1 + len(trace.Samples)/mostSteps {
		intervals = append(intervals, trace.interval(i))
		// The next move is taken, so that a trace that mostly rests still shows how it moves.
		for j := i; j < min(i+1+len(trace.Samples)/mostSteps, len(trace.Samples)); j++ {
			if step := trace.step(j); step > 0 {
				lengths, speeds = append(lengths, step), append(speeds, step/trace.interval(j))
				break
			}
		}
	}
	usual := stepSize{quantile(intervals, 0.5), quantile(lengths, 0.9), quantile(speeds, 0.9)}
	if len(lengths) == 1 && len(intervals) > 2 { // one jump in a trace that otherwise rests
		usual.length, usual.speed = 0, 0
	}
	return usual
}

// quantile sorts values and returns the one at share q of the way up, or 0 when there are none.
func quantile(values []float64, q float64) float64 {
	if len(values) == 0 {
		return 0
	}
	slices.Sort(values)
	return values[int(math.Floor(q*float64(len(values)-1)))]
}
