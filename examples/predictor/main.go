// Command predictor shows a predictor of your own, written against the public
// packages alone. It replays recordings, or the synthetic sample, into a
// results folder that analyze reads like any other:
//
//	go run ./examples/predictor OUT [FILE ...]
package main

import (
	"context"
	"log"
	"os"

	"github.com/tracereplay/tracereplay/deadreckoning"
	"github.com/tracereplay/tracereplay/entity"
	"github.com/tracereplay/tracereplay/reports"
	"github.com/tracereplay/tracereplay/thresholds"
	"github.com/tracereplay/tracereplay/traces"
)

func main() {
	log.SetFlags(0)
	if len(os.Args) < 2 {
		log.Fatal("usage: predictor OUT [FILE ...]")
	}
	if err := run(os.Args[1], os.Args[2:]); err != nil {
		log.Fatal(err)
	}
}

func run(out string, files []string) (err error) {
	study := traces.SampleStudy()
	if len(files) > 0 {
		if study, err = traces.Load(context.Background(), traces.Options{}, files...); err != nil {
			return err
		}
	}
	rule := thresholds.Rule{Metric: thresholds.Combined, Threshold: 10}
	settings := []reports.Setting{{Predictor: "dr1", Rule: rule}, {Predictor: "braking", Rule: rule}}
	w, err := reports.Create(out, study, settings)
	if err != nil {
		return err
	}
	defer w.Abort()

	var result entity.Result
	for t, trace := range study.Traces {
		for s, predictor := range []entity.Predictor{deadreckoning.FirstOrder{}, braking{seconds: 20}} {
			bot, err := entity.NewBot(trace, predictor)
			if err != nil {
				return err
			}
			if err := bot.Replay(settings[s].Rule, entity.Options{Record: true}, &result); err != nil {
				return err
			}
			if err := w.Write(t, s, &result); err != nil {
				return err
			}
		}
	}
	return w.Close()
}
