package results

import (
	"math"
	"slices"
	"sync"

	"github.com/tracereplay/tracereplay/entity"
	"github.com/tracereplay/tracereplay/internal/network"
	"github.com/tracereplay/tracereplay/internal/settings"
	"github.com/tracereplay/tracereplay/internal/stats"
	"github.com/tracereplay/tracereplay/traces"
)

// NoFold is the fold of a run whose predictor learns nothing.
const NoFold = -1

const bytesPerNumber = 4

// A Run is a row of the runs table, with what the other tables keep of it.
type Run struct {
	ID, TraceID, SettingID, Fold int
	// MaxOffset is the one in effect when the setting leaves it to the strategy, else 0.
	MaxOffset float64
	entity.Totals
	Bytes int
	// ErrorP95 and ErrorP99 are NaN when they were not measured.
	ErrorP95, ErrorP99 float64

	updates []update
	ticks   []entity.Tick
}

// update is a period without its numbers, which no table keeps.
type update struct {
	sample, route, lane, bytes             int32
	cause, kind                            uint8
	offset, duration, inconsistency, worst float64
}

// A Remote is a row of the remote table.
type Remote struct {
	RunID, NetworkID, Repeat int
	network.Figures
}

// NewRun takes from a result what the tables need, so that the result can be
// used again. Above DetailRuns it must be recorded. NewRun is safe for concurrent use.
func (w *Writer) NewRun(traceID, settingID int, result *entity.Result) Run {
	setting := w.sweep.Settings[settingID]
	run := Run{
		ID: w.sweep.RunID(traceID, settingID), TraceID: traceID, SettingID: settingID, Fold: NoFold,
		Totals: result.Totals, Bytes: bytesOf(setting, result.Packets, result.Numbers), ErrorP95: math.NaN(), ErrorP99: math.NaN(),
	}
	if w.sweep.Detail == DetailRuns {
		return run
	}
	run.updates = make([]update, len(result.Periods))
	for i := range result.Periods {
		p := &result.Periods[i]
		run.updates[i] = update{
			int32(p.Sample), int32(p.Route), int32(p.Lane), int32(bytesOf(setting, 1, len(p.Numbers))),
			uint8(p.Cause), uint8(p.Kind), p.Offset, p.Duration, p.Inconsistency, p.ErrorMax,
		}
	}
	if w.sweep.Detail == DetailSamples {
		run.ticks = slices.Clone(result.Ticks)
	} else if w.previewed[run.ID] {
		run.ticks = slices.Clone(result.Ticks[:min(len(result.Ticks), previewTicksPerRun)])
	}
	if result.Duration > 0 {
		run.ErrorP99, run.ErrorP95 = errorQuantiles(w.sweep.Study.Traces[traceID].Samples, result)
	}
	return run
}

func bytesOf(setting *settings.Setting, packets, numbers int) int {
	if setting[settings.PacketBytes].Set {
		return packets * setting.Int(settings.PacketBytes)
	}
	return packets*setting.Int(settings.HeaderBytes) + numbers*bytesPerNumber
}

var histograms = sync.Pool{New: func() any { return new(stats.Histogram) }}

// errorQuantiles gives the error at each end of a step half of the step's time, as the trapezoids do.
func errorQuantiles(samples []traces.Sample, result *entity.Result) (p99, p95 float64) {
	h := histograms.Get().(*stats.Histogram)
	defer histograms.Put(h)
	first := result.Periods[0].Sample
	for k := range result.Periods {
		p, end := &result.Periods[k], len(samples)-1
		if k+1 < len(result.Periods) {
			end = result.Periods[k+1].Sample
		}
		before, pending := p.StartError, 0.0
		for i := p.Sample + 1; i <= end; i++ {
			half := (samples[i].T - samples[i-1].T) / 2
			h.Add(before, pending+half)
			before, pending = result.Ticks[i-first].Error, half
		}
		h.Add(before, pending)
	}
	quantiles := h.Drain(result.Duration, 0.99, 0.95)
	return min(quantiles[0], result.ErrorMax), min(quantiles[1], result.ErrorMax)
}
