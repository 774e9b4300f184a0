package traces

import (
	"errors"
	"fmt"
	"slices"
)

// Steps between rows, in seconds, at which bare times are probably in another unit.
const (
	doubtfulStep  = 1
	unlikelyStep  = 5
	tooShortStep  = 2e-5
	stepsToRefuse = 8 // fewer are a hand-made example, not a log
)

// chooseTimeUnit settles the unit of the drafts' times.
func (s *sheet) chooseTimeUnit(drafts []*draft) (timeUnit, error) {
	column := s.field(roleTime)
	if column == nil || s.clock.style == "" {
		rate := s.FPS
		if rate == 0 && s.statedFPS > 0 {
			rate = s.statedFPS
			s.noteOnce("%s: %g frames per second, as a comment in it says; --fps overrides that", s.file.Path, rate)
		}
		if s.Routes && rate == 0 {
			return seconds, nil
		}
		if rate == 0 {
			return timeUnit{}, errors.New("it counts frames and does not give their rate; add it, as in --fps 25")
		}
		return timeUnit{fmt.Sprintf("frames at %g Hz", rate), rate}, nil
	}
	if s.FPS > 0 && !slices.ContainsFunc(drafts, func(d *draft) bool { return d.byRow }) {
		s.noteOnce("%s has times, so --fps does not apply to it; --columns t=none leaves them out", s.file.Path)
	}
	if s.clock.style != styleNumber {
		return timeUnit{string(s.clock.style), 1}, nil
	}
	if s.clock.unit.name != "" {
		return s.clock.unit, nil
	}
	given, isGiven := timeUnitNamed(s.TimeUnit)
	if stated, ok := statedTimeUnit(column.heading); ok {
		if isGiven && given != stated {
			s.noteOnce("%s: its header gives times in %s, so --time-unit does not apply to it", s.file.Path, stated.name)
		}
		return stated, nil
	}
	if isGiven {
		return given, nil
	}
	if unknown := column.heading.unit; unknown != "" {
		s.noteOnce("%s: %q is no known unit of time, so the unit is guessed; give it with --time-unit", s.file.Path, unknown)
	}
	return s.guessTimeUnit(column.heading.text, drafts)
}

func statedTimeUnit(h heading) (timeUnit, bool) {
	if unit, ok := timeUnitNamed(h.unit); ok || len(h.words) != 1 {
		return unit, ok
	}
	return timeUnitNamed(h.words[0])
}

// guessTimeUnit reads bare numbers as seconds, or as a count since 1970 when
// they are that large, and checks the guess against the steps between rows.
func (s *sheet) guessTimeUnit(name string, drafts []*draft) (timeUnit, error) {
	unit, base := seconds, float64(s.clock.base)
	for _, candidate := range []timeUnit{seconds, milliseconds, microseconds, nanoseconds} {
		if since1970 := base / candidate.perSecond; since1970 > 9e8 && since1970 < 5e9 {
			unit = timeUnit{candidate.name + " since 1970", candidate.perSecond}
		}
	}
	if base > 6.2e17 && base < 6.7e17 {
		unit = timeUnit{".NET ticks", 1e7}
	}
	if base > 1.25e17 && base < 1.6e17 {
		unit = timeUnit{"Windows file time", 1e7}
	}
	steps := timeSteps(drafts)
	if len(steps) == 0 || s.Routes {
		return unit, nil
	}
	raw := steps[len(steps)/2]
	step := raw / unit.perSecond
	if step < doubtfulStep*0.999 && step > tooShortStep || step < unlikelyStep && step > tooShortStep && unit != seconds {
		return unit, nil
	}
	other := likelyUnit(raw)
	if step >= doubtfulStep*0.999 && step < unlikelyStep || len(steps) < stepsToRefuse || step > doubtfulStep && s.isCleaned(drafts) {
		s.noteOnce("%s: %q states no unit and is read as %s, which puts rows %s s apart; if that is wrong, add --time-unit %s", s.file.Path, name, unit.name, figure(step), other)
		return unit, nil
	}
	return unit, fmt.Errorf("%q states no unit, and as %s its rows would be %s s apart; add --time-unit %s, or --time-unit %s if that is right",
		name, unit.name, figure(step), other, timeUnitFor(unit.perSecond))
}

// isCleaned reports whether a file has the columns that cleaned traces are
// written with, and starts every trace at 0. Those must read back however slow they are.
func (s *sheet) isCleaned(drafts []*draft) bool {
	return s.file.Columns == "participant=participant,attempt=attempt,t=t,x=x,y=y,z=z" &&
		!slices.ContainsFunc(drafts, func(d *draft) bool { return d.Samples[0].T != 0 || s.clock.base != 0 })
}

// likelyUnit names the unit, other than seconds, that makes a step a usual one for a logger.
func likelyUnit(step float64) string {
	switch {
	case step < doubtfulStep*0.999:
		return "d"
	case step <= 2e3:
		return "ms"
	case step <= 2e6:
		return "us"
	}
	return "ns"
}

func timeUnitFor(perSecond float64) string {
	for _, unit := range []timeUnit{milliseconds, microseconds, nanoseconds} {
		if unit.perSecond == perSecond {
			return unit.name
		}
	}
	return seconds.name
}

// timeSteps returns some of the steps between the drafts' distinct times, sorted.
func timeSteps(drafts []*draft) []float64 {
	const perDraft, most = 200, 20_000
	var steps []float64
	for _, d := range drafts {
		if d.byRow {
			continue
		}
		for i := 1; i < len(d.Samples) && len(steps) < most; i += 1 + len(d.Samples)/perDraft {
			if step := d.interval(i); step > 0 {
				steps = append(steps, step)
			}
		}
	}
	slices.Sort(steps)
	return steps
}
