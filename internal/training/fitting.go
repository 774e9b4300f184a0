package training

import (
	"github.com/tracereplay/tracereplay/internal/fit"
	"github.com/tracereplay/tracereplay/traces"
)

// The training traces are split this many ways again, to meet strategies that are new to them.
const innerFolds = 3

func (f *Fold) fitFree() *fit.Model {
	var lessons []fit.Lesson
	for _, trace := range fit.Enough(f.Training) {
		lessons = append(lessons, fit.Lesson{Trace: trace})
	}
	return fit.Train(lessons, nil, f.Up)
}

// fitOnCourse fits each training trace against a strategy learned from the
// others, just as the traces that are scored will meet one. A given strategy serves as it is.
func (f *Fold) fitOnCourse(given bool) (*fit.Model, error) {
	strategy, err := f.Strategy()
	if err != nil {
		return nil, err
	}
	enough := fit.Enough(f.Training)
	inner := split(&traces.Study{Traces: enough, Up: f.Up}, Given{}, innerFolds)
	asItIs := given || inner.CanLearn() != nil
	var lessons []fit.Lesson
	for i, trace := range enough {
		lesson := fit.Lesson{Trace: trace, Strategy: strategy}
		if !asItIs {
			if lesson.Strategy, err = inner.Of(i).Strategy(); err != nil {
				return nil, err
			}
		}
		lessons = append(lessons, lesson)
	}
	return fit.Train(lessons, strategy, f.Up), nil
}
