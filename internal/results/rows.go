package results

import (
	"cmp"
	"math"

	"github.com/tracereplay/tracereplay/entity"
	"github.com/tracereplay/tracereplay/internal/columnar"
	"github.com/tracereplay/tracereplay/internal/settings"
	"github.com/tracereplay/tracereplay/thresholds"
)

// Write adds a run to every table that has rows for it.
func (w *Writer) Write(run *Run) error {
	err := w.writeRun(w.tables[RunsFile], run)
	if w.sweep.Detail != DetailRuns {
		err = cmp.Or(err, w.writeUpdates(w.tables[UpdatesFile], run), w.writeTicks(cmp.Or(w.tables[SamplesFile], w.tables[PreviewFile]), run))
	}
	return w.stage.Failure(err)
}

// nullUnless returns NaN, which is written as null, for a value that does not apply.
func nullUnless(applies bool, value float64) float64 {
	if applies {
		return value
	}
	return math.NaN()
}

func (w *Writer) writeRun(table *columnar.Writer, r *Run) error {
	trace, setting := w.sweep.Study.Traces[r.TraceID], w.sweep.Settings[r.SettingID]
	table.Text(w.id).Int(r.ID).Int(r.TraceID).Int(r.SettingID).Text(w.settings[r.SettingID]).Text(trace.Source).Text(trace.Participant).Text(trace.Attempt)
	for _, name := range w.labels {
		table.Text(trace.Labels[name])
	}
	if r.MaxOffset > 0 {
		inEffect := *setting
		inEffect[settings.MaxOffset], setting = settings.Value{Number: r.MaxOffset, Set: true}, &inEffect
	}
	WriteSetting(table.IntIf(r.Fold, r.Fold != NoFold), setting, settings.Sender)
	table.Float(nullUnless(w.sweep.Rate > 0, w.sweep.Rate))

	metric, timed, ticked := thresholds.Metric(setting.Text(settings.Metric)), r.Duration > 0, r.Samples > 0
	onCourse := r.Inline+r.Switch+r.Fallback > 0
	table.Int(r.Samples).Float(r.Duration).Int(r.Packets).Float(nullUnless(timed, float64(r.Packets)/r.Duration)).Int(r.PeakPackets).Int(r.Bytes)
	table.IntIf(r.Spatial, metric == thresholds.Spatial || metric == thresholds.Combined)
	table.IntIf(r.TimeSpace, metric == thresholds.TimeSpace || metric == thresholds.Combined)
	table.IntIf(r.Heartbeat, setting.Number(settings.Heartbeat) > 0)
	table.IntIf(r.Inline, onCourse).IntIf(r.Switch, onCourse).IntIf(r.Fallback, onCourse)
	table.Float(r.Inconsistency).Float(nullUnless(ticked, r.InconsistencyMax))
	table.Float(nullUnless(timed, r.ErrorMean)).Float(nullUnless(timed, r.ErrorRMS)).Float(nullUnless(ticked, r.ErrorMax))
	return table.Float(r.ErrorP95).Float(r.ErrorP99).Err()
}

func (w *Writer) writeUpdates(table *columnar.Writer, r *Run) error {
	samples := w.sweep.Study.Traces[r.TraceID].Samples
	for seq := range r.updates {
		u := &r.updates[seq]
		s, kind := &samples[u.sample], entity.Kind(u.kind)
		onRoute := kind == entity.Inline || kind == entity.Switch
		table.Text(w.id).Int(r.ID).Int(seq).Float(s.T).Text(thresholds.Cause(u.cause).String()).Text(kind.String())
		table.IntIf(int(u.route), onRoute).IntIf(int(u.lane), onRoute).Float(nullUnless(onRoute, u.offset))
		table.Float(s.P.X).Float(s.P.Y).Float(s.P.Z).Int(int(u.bytes)).Float(u.duration).Float(u.inconsistency).Float(u.worst)
	}
	return table.Err()
}

func (w *Writer) writeTicks(table *columnar.Writer, r *Run) error {
	samples, updates := w.sweep.Study.Traces[r.TraceID].Samples, r.updates
	for i := range r.ticks {
		tick, sample := &r.ticks[i], len(samples)-r.Samples+i
		sent := len(updates) > 0 && int(updates[0].sample) == sample
		if sent {
			updates = updates[1:]
		}
		writeSample(table.Text(w.id).Int(r.ID), &samples[sample])
		table.Float(tick.Model.X).Float(tick.Model.Y).Float(tick.Model.Z).Float(tick.Error).Float(tick.Inconsistency).Bool(sent)
	}
	return table.Err()
}

// WriteRemote adds a row to the remote table.
func (w *Writer) WriteRemote(r *Remote) error {
	sweep, table := w.sweep, w.tables[RemoteFile]
	traceID, settingID := r.RunID/len(sweep.Settings), r.RunID%len(sweep.Settings)
	table.Text(w.id).Int(r.RunID).Int(settingID).Text(w.settings[settingID]).Text(sweep.Study.Traces[traceID].Participant)
	WriteSetting(table, sweep.Settings[settingID], remoteKeys)
	WriteSetting(table.Int(r.NetworkID).Text(w.networks[r.NetworkID]), sweep.Networks[r.NetworkID], settings.Network)
	table.Float(sweep.HitRadius).Float(sweep.Weights[0]).Float(sweep.Weights[1]).Float(sweep.Weights[2])
	table.Int(r.Repeat).Int(r.Delivered).Int(r.Lost).Int(r.Stale).Float(r.ViewedShare)
	table.Float(r.ErrorMean).Float(r.ErrorP99).Float(r.ErrorMax).Float(r.Inconsistency)
	return w.stage.Failure(table.Float(r.Divergence).Float(r.Discontinuity).Float(r.HitRate).Err())
}
