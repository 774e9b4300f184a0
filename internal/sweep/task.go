package sweep

import (
	"fmt"

	"github.com/tracereplay/tracereplay/entity"
	"github.com/tracereplay/tracereplay/hsm"
	"github.com/tracereplay/tracereplay/internal/measures"
	"github.com/tracereplay/tracereplay/internal/network"
	"github.com/tracereplay/tracereplay/internal/results"
	"github.com/tracereplay/tracereplay/internal/settings"
)

// A piece holds at most this many remote rows, so that memory does not grow with the repeats.
const remoteRowsPerPiece = 4096

// A worker is the memory that one goroutine uses again from task to task.
type worker struct {
	result    entity.Result
	simulator network.Simulator
}

type task struct {
	plan   *Plan
	writer *results.Writer
	stretch
	prepare func() (prepared, error)
}

func (t task) do(w *worker, emit func(piece) bool) error {
	ready, err := t.prepare()
	if err != nil {
		return err
	}
	trace := t.plan.Study.Traces[t.trace]
	done := piece{runs: make([]results.Run, 0, t.end-t.first)}
	for id := t.first; id < t.end; id++ {
		s := t.plan.Settings[id]
		if err := ready.bot.Replay(s.Rule(), entity.Options{Warmup: s.Number(settings.Warmup), Record: t.plan.records()}, &w.result); err != nil {
			return fmt.Errorf("%s, attempt %s of %s, under %s: %w", trace.Source, trace.Attempt, trace.Participant, s.Label(), err)
		}
		run := t.writer.NewRun(t.trace, id, &w.result)
		run.Fold = ready.fold
		if shift, shifts := ready.predictor.(hsm.Shift); shifts && shift.MaxOffset == 0 {
			run.MaxOffset = shift.Strategy.MaxOffset(s.Number(settings.Threshold))
		}
		if !t.playRemotely(w, ready.predictor, &run, &done, emit) {
			return nil
		}
		done.runs, done.ticks = append(done.runs, run), done.ticks+len(trace.Samples)
	}
	emit(done)
	return nil
}

// playRemotely plays the worker's result through every network. It reports false when told to stop.
func (t task) playRemotely(w *worker, model entity.Model, run *results.Run, done *piece, emit func(piece) bool) bool {
	if len(t.plan.Networks) == 0 {
		return true
	}
	if w.simulator.Weights == nil {
		w.simulator = network.Simulator{Weights: measures.NewWeights(t.plan.Weights[:]...), HitRadius: t.plan.HitRadius}
	}
	samples := t.plan.Study.Traces[t.trace].Samples
	sent := network.Run{
		TraceID: t.trace, Ticks: samples[len(samples)-run.Samples:], Periods: w.result.Periods,
		Model: model, Epsilon: t.plan.Settings[run.SettingID].Number(settings.Epsilon),
	}
	for id, setting := range t.plan.Networks {
		for repeat := range t.plan.Repeats {
			done.remote = append(done.remote, results.Remote{RunID: run.ID, NetworkID: id, Repeat: repeat, Figures: w.simulator.Play(&sent, setting, repeat)})
			if len(done.remote) == remoteRowsPerPiece {
				if !emit(*done) {
					return false
				}
				*done = piece{}
			}
		}
	}
	return true
}
