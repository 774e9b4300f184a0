package entity

import (
	"fmt"
	"math"
	"slices"
	"sort"

	"gonum.org/v1/gonum/spatial/r3"

	"github.com/tracereplay/tracereplay/thresholds"
	"github.com/tracereplay/tracereplay/traces"
)

// Clock readings closer than this are equal, in seconds.
const clockSlack = 1e-9

// A Bot replays one trace through one predictor, under any number of rules.
// It is safe for concurrent use.
type Bot struct {
	samples []traces.Sample
	model   Model
	send    Sender
}

// Options shape one run.
type Options struct {
	// Warmup makes the first sample at or after this time the first tick, in
	// seconds. Earlier samples are history only.
	Warmup float64
	// Record keeps every period and tick in the result.
	Record bool
}

// NewBot prepares a trace for replay.
func NewBot(trace *traces.Trace, predictor Predictor) (*Bot, error) {
	for i := 1; i < len(trace.Samples); i++ {
		if !(trace.Samples[i].T > trace.Samples[i-1].T) {
			return nil, fmt.Errorf("time does not rise at sample %d: sort the samples and drop repeated times", i)
		}
	}
	send, err := predictor.Prepare(trace)
	if err != nil {
		return nil, err
	}
	return &Bot{samples: trace.Samples, model: predictor, send: send}, nil
}

// Replay runs the trace under a rule, and overwrites result.
func (b *Bot) Replay(rule thresholds.Rule, options Options, result *Result) error {
	limits, err := rule.Limits()
	if err != nil {
		return err
	}
	result.reset()
	first := sort.Search(len(b.samples), func(i int) bool { return b.samples[i].T >= options.Warmup-clockSlack })
	ticks := b.samples[first:]
	if len(ticks) == 0 {
		return nil
	}
	result.Samples, result.Duration = len(ticks), ticks[len(ticks)-1].T-ticks[0].T

	loop := loop{samples: ticks, limits: limits, epsilon: rule.Epsilon, period: &result.current, leg: &result.leg}
	loop.error = b.openPeriod(first, thresholds.CauseStart, rule.Threshold, result)
	result.current.ErrorMax = loop.error
	if options.Record {
		result.Ticks = slices.Grow(result.Ticks, len(ticks))[:len(ticks)]
		result.Ticks[0] = Tick{Model: result.leg.At(ticks[0].T), Error: loop.error}
		loop.ticks = result.Ticks
	}
	for i := 1; i < len(ticks); {
		if ticks[i].T > result.leg.Until {
			b.model.Predict(&result.current.Update, ticks[i].T, &result.leg)
			if !(ticks[i].T <= result.leg.Until) {
				return fmt.Errorf("the model's leg ends at %v s, before the %v s that it was asked for", result.leg.Until, ticks[i].T)
			}
		}
		var cause thresholds.Cause
		if i, cause = loop.coast(i); cause != thresholds.NoCause {
			result.closePeriod(ticks[i].T, options.Record)
			loop.error = b.openPeriod(first+i, cause, rule.Threshold, result)
			i++
		}
	}
	result.closePeriod(ticks[len(ticks)-1].T, options.Record)
	if math.IsNaN(loop.area) {
		return fmt.Errorf("the model gave a position that is not a number")
	}
	result.finish(loop.area, loop.squares)
	return nil
}

// openPeriod sends the packet for sample i, and returns the error just after it.
func (b *Bot) openPeriod(i int, cause thresholds.Cause, threshold float64, result *Result) float64 {
	sample, p := &b.samples[i], &result.current
	p.T, p.Numbers = sample.T, p.Numbers[:0]
	b.send(i, threshold, &p.Packet)
	result.leg = Leg{}
	b.model.Predict(&p.Update, sample.T, &result.leg)
	p.Cause, p.Sample, p.ErrorMax, p.Inconsistency = cause, i, 0, 0
	p.StartError = distance(result.leg.At(sample.T), sample.P)
	return p.StartError
}

// loop is the state that passes from tick to tick.
type loop struct {
	samples []traces.Sample
	ticks   []Tick // nil unless recorded
	limits  thresholds.Limits
	epsilon float64
	period  *Period
	leg     *Leg

	error         float64 // at the tick before, just after any packet there
	area, squares float64 // ∫ d dt and ∫ d² dt so far
}

// coast is the definition of a tick. It steps from tick i until a packet is
// due, and returns that tick and the cause; or until the leg or the trace runs
// out, and returns the first tick not stepped. It calls nothing, so that its
// state stays in registers.
func (l *loop) coast(i int) (int, thresholds.Cause) {
	leg, samples := l.leg, l.samples
	before, area, squares := l.error, l.area, l.squares
	omega, worst := l.period.Inconsistency, l.period.ErrorMax
	last, cause := samples[i-1].T, thresholds.NoCause
	for ; i < len(samples); i++ {
		s := &samples[i]
		if s.T > leg.Until {
			break
		}
		age, dt := s.T-leg.From, s.T-last
		x := quadratic(leg.P.X, leg.V.X, leg.A.X, age, age/2)
		y := quadratic(leg.P.Y, leg.V.Y, leg.A.Y, age, age/2)
		z := quadratic(leg.P.Z, leg.V.Z, leg.A.Z, age, age/2)
		d := norm(x-s.P.X, y-s.P.Y, z-s.P.Z)
		omega += thresholds.Growth(before, d, dt, l.epsilon)
		area += float64((before + d) * (dt / 2))
		squares += float64((float64(before*before) + float64(d*d)) * (dt / 2))
		if d > worst {
			worst = d
		}
		before, last = d, s.T
		if l.ticks != nil {
			tick := &l.ticks[i]
			tick.Model.X, tick.Model.Y, tick.Model.Z, tick.Error, tick.Inconsistency = x, y, z, d, omega
		}
		if cause = l.limits.Cause(d, omega, s.T-l.period.T); cause != thresholds.NoCause {
			break
		}
	}
	l.error, l.area, l.squares = before, area, squares
	l.period.Inconsistency, l.period.ErrorMax = omega, worst
	return i, cause
}

func distance(a, b r3.Vec) float64 {
	return norm(a.X-b.X, a.Y-b.Y, a.Z-b.Z)
}

// norm stands in for r3.Norm, whose guard against overflow would triple the cost of a tick.
func norm(x, y, z float64) float64 {
	return math.Sqrt(float64(x*x) + float64(y*y) + float64(z*z))
}
