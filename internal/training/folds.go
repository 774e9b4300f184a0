// Package training decides what each trace's predictor may learn from, which is never the trace itself.
package training

import (
	"errors"
	"slices"
	"sync"

	"github.com/tracereplay/tracereplay/hsm"
	"github.com/tracereplay/tracereplay/internal/course"
	"github.com/tracereplay/tracereplay/internal/fit"
	"github.com/tracereplay/tracereplay/traces"
)

const mostFolds = 6

// A Fold is what the hosts of some traces have before their runs. It learns when first asked.
type Fold struct {
	Index    int
	Training []*traces.Trace
	Up       traces.Axis
	Strategy func() (*hsm.Strategy, error)
	// Free is dr-fit's model, and OnCourse is hsm-fit's.
	Free     func() *fit.Model
	OnCourse func() (*fit.Model, error)
}

// Given is what the user supplied, and so is not learned. Any of it may be nil.
type Given struct {
	Strategy       *hsm.Strategy
	Free, OnCourse *fit.Model
}

// A Plan gives every trace of a study its fold.
type Plan struct {
	Folds []*Fold
	// By says how the traces were split: "participant", "trace", or "" for not at all.
	By     string
	foldOf []int
}

// Of returns a trace's fold.
func (p *Plan) Of(traceID int) *Fold {
	if p.foldOf == nil {
		return p.Folds[0]
	}
	return p.Folds[p.foldOf[traceID]]
}

// Shared returns a plan with one fold for all.
func Shared(training []*traces.Trace, up traces.Axis, given Given) *Plan {
	return &Plan{Folds: []*Fold{newFold(0, training, up, given)}}
}

func newFold(index int, training []*traces.Trace, up traces.Axis, given Given) *Fold {
	f := &Fold{Index: index, Training: training, Up: up}
	f.Strategy = sync.OnceValues(func() (*hsm.Strategy, error) {
		if given.Strategy != nil {
			return given.Strategy, nil
		}
		return hsm.Learn(training, up)
	})
	f.Free = sync.OnceValue(func() *fit.Model {
		if given.Free != nil {
			return given.Free
		}
		return f.fitFree()
	})
	f.OnCourse = sync.OnceValues(func() (*fit.Model, error) {
		if given.OnCourse != nil {
			return given.OnCourse, nil
		}
		return f.fitOnCourse(given.Strategy != nil)
	})
	return f
}

// Split deals the participants into folds, or the traces when there are under
// three participants. Each fold learns from all the others.
func Split(study *traces.Study, given Given) *Plan { return split(study, given, mostFolds) }

func split(study *traces.Study, given Given, most int) *Plan {
	var participants []string
	for _, trace := range study.Traces {
		participants = append(participants, trace.Participant)
	}
	participants = slices.Compact(slices.Sorted(slices.Values(participants)))
	plan, units := &Plan{By: "participant", foldOf: make([]int, len(study.Traces))}, len(participants)
	if units < 3 {
		plan.By, units = "trace", len(study.Traces)
	}
	folds := min(units, most)
	for i, trace := range study.Traces {
		unit := i
		if plan.By == "participant" {
			unit, _ = slices.BinarySearch(participants, trace.Participant)
		}
		plan.foldOf[i] = unit % folds
	}
	for fold := range folds {
		var training []*traces.Trace
		for i, trace := range study.Traces {
			if plan.foldOf[i] != fold {
				training = append(training, trace)
			}
		}
		plan.Folds = append(plan.Folds, newFold(fold, training, study.Up, given))
	}
	return plan
}

// CanLearn says why some fold has nothing to learn from, or returns nil.
func (p *Plan) CanLearn() error {
	for _, fold := range p.Folds {
		switch {
		case len(fold.Training) == 0:
			return errors.New("there is only one trace, and nothing is learned from the trace that it scores")
		case slices.ContainsFunc(fold.Training, func(t *traces.Trace) bool { return course.Extent(t.Samples) > 0 }):
		case p.By == "":
			return errors.New("no trace of --train moves")
		default:
			return errors.New("too few of the traces move")
		}
	}
	return nil
}
