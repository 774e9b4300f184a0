package network

import (
	"math"

	"gonum.org/v1/gonum/spatial/r3"

	"github.com/tracereplay/tracereplay/entity"
	"github.com/tracereplay/tracereplay/internal/course"
	"github.com/tracereplay/tracereplay/internal/measures"
	"github.com/tracereplay/tracereplay/internal/settings"
	"github.com/tracereplay/tracereplay/internal/stats"
	"github.com/tracereplay/tracereplay/thresholds"
	"github.com/tracereplay/tracereplay/traces"
)

// A Run is what the sender did, and the truth to judge hosts by.
type Run struct {
	TraceID int
	// Ticks are the trace's samples after any warm-up.
	Ticks   []traces.Sample
	Periods []entity.Period
	Model   entity.Model
	Epsilon float64
}

// A Simulator plays runs to remote hosts. It reuses its memory, and serves one goroutine.
type Simulator struct {
	// Weights are those of x, y and z.
	Weights measures.Weights
	// HitRadius is in course units, or NaN for none.
	HitRadius float64

	watchers   []watcher
	events     []event
	epsilon    float64
	now        float64
	truth      r3.Vec
	divergence measures.Divergence
	stale      int
}

// Play sends a run's packets through a network, with the draws of one repeat.
func (s *Simulator) Play(run *Run, network *settings.Setting, repeat int) Figures {
	s.reset(run, network, repeat)
	var lost int
	s.events, lost = schedule(s.events[:0], run.Periods, LinkOf(network), receiverOf(network), s.watchers)
	events, duration := s.events, 0.0
	for i := range run.Ticks {
		tick := &run.Ticks[i]
		if i == 0 {
			s.now, duration = tick.T, run.Ticks[len(run.Ticks)-1].T-tick.T
		}
		for len(events) > 0 && events[0].t < tick.T-clockSlack {
			before, t := &run.Ticks[i-1], events[0].t
			s.step(t, course.Lerp(before.P, tick.P, (t-before.T)/(tick.T-before.T)))
			events = s.deliver(run, events)
		}
		s.step(tick.T, tick.P)
		if len(events) > 0 && events[0].t <= tick.T+clockSlack {
			events = s.deliver(run, events)
		}
	}
	// Packets still under way at the end change no view, but are counted like the rest.
	for _, e := range events {
		if e.packet != firstView && !s.watchers[e.host].receive(&run.Periods[e.packet].Update, e.t) {
			s.stale++
		}
	}
	return s.figures(len(run.Periods), lost, duration)
}

func (s *Simulator) reset(run *Run, network *settings.Setting, repeat int) {
	hosts := network.Int(settings.Hosts)
	for s.watchers = s.watchers[:cap(s.watchers)]; len(s.watchers) < hosts; {
		s.watchers = append(s.watchers, watcher{})
	}
	s.watchers = s.watchers[:hosts]
	luck := Luck(0).For(network.Int(settings.Seed)).For(run.TraceID).For(repeat)
	for h := range s.watchers {
		w := &s.watchers[h]
		if w.errors == nil {
			w.errors = new(stats.Histogram)
		}
		*w = watcher{
			host: host{receiver: receiverOf(network), model: run.Model, queue: w.queue[:0]},
			luck: luck.For(h), viewFrom: math.Inf(1), errors: w.errors,
		}
	}
	s.epsilon, s.divergence, s.stale = run.Epsilon, measures.Divergence{}, 0
}

// step moves every host on to time t, where the entity truly is at a point.
func (s *Simulator) step(t float64, truth r3.Vec) {
	dt, half, edge := t-s.now, (t-s.now)/2, s.HitRadius*tieMargin
	s.now, s.truth = t, truth
	for h := range s.watchers {
		w := &s.watchers[h]
		if !w.viewing {
			continue
		}
		if t > w.shown.Until {
			w.show(t)
		}
		w.off = r3.Sub(w.shown.At(t), truth)
		before, after := w.error, length(w.off)
		w.area += float64((before + after) * half)
		w.omega += thresholds.Growth(before, after, dt, s.epsilon)
		w.errors.Add(before, w.pending+half)
		w.error, w.pending = after, half
		if after > w.worst {
			w.worst = after
		}
		if before > edge && after > edge {
			w.missed += dt
		} else if before > edge || after > edge {
			w.missed += dt * missedShare(before, after, s.HitRadius)
		}
	}
	s.diverge(dt)
}

// diverge adds the present divergence. The home host shows the truth, and a host with no view has no interest.
func (s *Simulator) diverge(dt float64) {
	home := measures.Views{}.Add(0, 1)
	x, y, z := home, home, home
	for h := range s.watchers {
		if w := &s.watchers[h]; w.viewing {
			x, y, z = x.Add(w.off.X, 1), y.Add(w.off.Y, 1), z.Add(w.off.Z, 1)
		}
	}
	s.divergence.Add(dt, s.Weights.Divergence([]measures.Views{x, y, z}))
}

// deliver applies the events that are due now, and returns the rest.
func (s *Simulator) deliver(run *Run, events []event) []event {
	for ; len(events) > 0 && events[0].t <= s.now+clockSlack; events = events[1:] {
		switch e, w := events[0], &s.watchers[events[0].host]; {
		case e.packet == firstView:
			w.look(s.now, s.truth)
			w.viewing, w.viewFrom, w.worst = true, s.now, w.error
		case !w.arrive(&run.Periods[e.packet].Update, s.now, s.truth, s.Weights):
			s.stale++
		}
	}
	s.diverge(0)
	return events
}
