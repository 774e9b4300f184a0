// Package predictors is the list of built-in predictors. A new one is one line of it.
package predictors

import (
	"github.com/tracereplay/tracereplay/deadreckoning"
	"github.com/tracereplay/tracereplay/entity"
	"github.com/tracereplay/tracereplay/hsm"
	"github.com/tracereplay/tracereplay/internal/settings"
	"github.com/tracereplay/tracereplay/internal/training"
)

// An Entry tells the sweep about a predictor.
type Entry struct {
	Name string
	// Uses lists its own settings.
	Uses []settings.Key
	// OnRequest leaves it out of a default sweep.
	OnRequest bool
	// Course says that it needs a strategy, and Fitted that it needs training traces or a model.
	Course, Fitted bool
	// Cost is roughly that of a tick, where dr1's is 1. It balances shards.
	Cost float64
	// New is given a fold only when the predictor learns.
	New func(*settings.Setting, *training.Fold) (entity.Predictor, error)
}

var motion = []settings.Key{settings.Lookback, settings.Velocity}

// All is in the order of the tables.
var All = []Entry{
	{Name: "hold", OnRequest: true, Cost: 1, New: newHold},
	{Name: "dr1", Uses: motion, Cost: 1, New: newFirstOrder},
	{Name: "dr2", Uses: motion, Cost: 1, New: newSecondOrder},
	{Name: "hsm", Uses: append(motion, settings.Lanes, settings.LaneSpacing), Course: true, Cost: 3, New: newLanes},
	{Name: "hsm-shift", Uses: append(motion, settings.MaxOffset), Course: true, Cost: 3, New: newShift},
	{Name: "dr-fit", Fitted: true, Cost: 2, New: newFittedFree},
	{Name: "hsm-fit", Course: true, Fitted: true, Cost: 5, New: newFittedOnCourse},
}

// Named returns the entry of a name that Names lists.
func Named(name string) *Entry {
	for i := range All {
		if All[i].Name == name {
			return &All[i]
		}
	}
	return nil
}

// Names lists all predictors.
func Names() []string {
	var names []string
	for _, entry := range All {
		names = append(names, entry.Name)
	}
	return names
}

// Learns reports whether the predictor needs a fold.
func (e *Entry) Learns() bool { return e.Course || e.Fitted }

func estimator(s *settings.Setting) deadreckoning.Estimator {
	return deadreckoning.Estimator{Lookback: s.Int(settings.Lookback), Recorded: s.Text(settings.Velocity) == "recorded"}
}

func newHold(*settings.Setting, *training.Fold) (entity.Predictor, error) {
	return deadreckoning.Hold{}, nil
}

func newFirstOrder(s *settings.Setting, _ *training.Fold) (entity.Predictor, error) {
	return deadreckoning.FirstOrder{Estimator: estimator(s)}, nil
}

func newSecondOrder(s *settings.Setting, _ *training.Fold) (entity.Predictor, error) {
	return deadreckoning.SecondOrder{Estimator: estimator(s)}, nil
}

func newLanes(s *settings.Setting, fold *training.Fold) (entity.Predictor, error) {
	strategy, err := fold.Strategy()
	return hsm.Lanes{Strategy: strategy, Estimator: estimator(s), Count: s.Int(settings.Lanes), Spacing: s.Number(settings.LaneSpacing)}, err
}

func newShift(s *settings.Setting, fold *training.Fold) (entity.Predictor, error) {
	strategy, err := fold.Strategy()
	return hsm.Shift{Strategy: strategy, Estimator: estimator(s), MaxOffset: s.Number(settings.MaxOffset)}, err
}

func newFittedFree(s *settings.Setting, fold *training.Fold) (entity.Predictor, error) {
	fold.Free().Ready(s.Number(settings.Threshold))
	return fold.Free(), nil
}

func newFittedOnCourse(s *settings.Setting, fold *training.Fold) (entity.Predictor, error) {
	model, err := fold.OnCourse()
	if err == nil {
		model.Ready(s.Number(settings.Threshold))
	}
	return model, err
}
