package results

import (
	"math"
	"slices"

	"github.com/tracereplay/tracereplay/internal/columnar"
	"github.com/tracereplay/tracereplay/internal/settings"
	"github.com/tracereplay/tracereplay/traces"
)

// A Setting is a setting as a table's columns give it.
type Setting struct {
	ID    int
	Label string
	settings.Setting
}

// AsRead returns a setting as a table would give it back.
func AsRead(id int, s *settings.Setting) *Setting {
	read := &Setting{ID: id, Label: s.Label()}
	for _, key := range settings.Sender {
		text, number := s.Cell(key)
		read.set(key, text, number)
	}
	return read
}

func (s *Setting) set(key settings.Key, text string, number float64) {
	if text != "" {
		s.Setting[key] = settings.Value{Text: text, Set: true}
	} else if !math.IsNaN(number) {
		s.Setting[key] = settings.Value{Number: number, Set: true}
	}
}

// Value returns a setting's number, or NaN when it does not apply.
func (s *Setting) Value(key settings.Key) float64 {
	return nullUnless(s.Setting[key].Set, s.Number(key))
}

// SettingReader selects a table's setting columns, and returns a function that reads the current row's.
// A setting that is newer than the table is not set.
func SettingReader(r *columnar.Reader, keys []settings.Key) func(id int, label string) *Setting {
	columns := make([]*columnar.Column, len(keys))
	for i, key := range keys {
		columns[i] = r.Optional(settings.Of(key).Column)
	}
	return func(id int, label string) *Setting {
		s := &Setting{ID: id, Label: label}
		for i, c := range columns {
			s.set(keys[i], c.Text(), c.Float())
		}
		return s
	}
}

// binding copies columns into a row's fields. Null becomes 0 or NaN.
type binding struct {
	reader               *columnar.Reader
	wholeFrom, floatFrom []*columnar.Column
	wholes               []*int
	floats               []*float64
}

func (b *binding) int(name string, field *int) *binding {
	b.wholeFrom, b.wholes = append(b.wholeFrom, b.reader.Column(name)), append(b.wholes, field)
	return b
}

func (b *binding) float(name string, field *float64) *binding {
	b.floatFrom, b.floats = append(b.floatFrom, b.reader.Column(name)), append(b.floats, field)
	return b
}

func (b *binding) next() bool {
	if !b.reader.Next() {
		return false
	}
	for i, c := range b.wholeFrom {
		*b.wholes[i] = c.Int()
	}
	for i, c := range b.floatFrom {
		*b.floats[i] = c.Float()
	}
	return true
}

// ReadRuns visits each row of the runs table, once its trace and setting are in the set. The row is used again.
func (s *Set) ReadRuns(visit func(*Run)) error {
	return s.Read(RunsFile, func(r *columnar.Reader) {
		var run Run
		row := bindRun(r, &run)
		fold, label := r.Column("fold"), r.Column("setting")
		setting, trace := SettingReader(r, settings.Sender), s.traceReader(r)
		for row.next() {
			if run.Fold = fold.Int(); fold.Null() {
				run.Fold = NoFold
			}
			for _, v := range [...]*float64{&run.InconsistencyMax, &run.ErrorMean, &run.ErrorRMS, &run.ErrorMax} {
				if math.IsNaN(*v) {
					*v = 0
				}
			}
			if s.Traces[run.TraceID] == nil {
				s.Traces[run.TraceID] = trace()
			}
			if s.Settings[run.SettingID] == nil {
				s.Settings[run.SettingID] = setting(run.SettingID, label.Text())
			}
			visit(&run)
		}
	})
}

func bindRun(r *columnar.Reader, run *Run) *binding {
	b := &binding{reader: r}
	b.int("run_id", &run.ID).int("trace_id", &run.TraceID).int("setting_id", &run.SettingID)
	b.int("samples", &run.Samples).float("duration_s", &run.Duration).int("packets", &run.Packets).int("packets_peak_per_s", &run.PeakPackets).int("bytes", &run.Bytes)
	b.int("packets_spatial", &run.Spatial).int("packets_time_space", &run.TimeSpace).int("packets_heartbeat", &run.Heartbeat)
	b.int("packets_inline", &run.Inline).int("packets_switch", &run.Switch).int("packets_fallback", &run.Fallback)
	b.float("inconsistency_total", &run.Inconsistency).float("inconsistency_max", &run.InconsistencyMax)
	b.float("error_mean", &run.ErrorMean).float("error_rms", &run.ErrorRMS).float("error_max", &run.ErrorMax)
	return b.float("error_p95", &run.ErrorP95).float("error_p99", &run.ErrorP99)
}

// traceReader finds the study's own labels between the columns attempt and fold.
func (s *Set) traceReader(r *columnar.Reader) func() *traces.Trace {
	names := r.Names()
	if first, end := slices.Index(names, "attempt")+1, slices.Index(names, "fold"); first <= end {
		s.Labels = names[first:end]
	}
	source, participant, attempt := r.Column("source"), r.Column("participant"), r.Column("attempt")
	labels := map[string]*columnar.Column{}
	for _, name := range s.Labels {
		labels[name] = r.Column(name)
	}
	return func() *traces.Trace {
		trace := &traces.Trace{Source: source.Text(), Participant: participant.Text(), Attempt: attempt.Text()}
		for name, column := range labels {
			if trace.Labels == nil {
				trace.Labels = map[string]string{}
			}
			trace.Labels[name] = column.Text()
		}
		return trace
	}
}

// ReadRemote visits each row of the remote table, once its network is in the set. The row is used again.
func (s *Set) ReadRemote(visit func(*Remote)) error {
	return s.Read(RemoteFile, func(r *columnar.Reader) {
		var remote Remote
		row := &binding{reader: r}
		row.int("run_id", &remote.RunID).int("network_id", &remote.NetworkID).int("repeat", &remote.Repeat).float("hit_radius", &s.HitRadius)
		row.float("weight_x", &s.Weights[0]).float("weight_y", &s.Weights[1]).float("weight_z", &s.Weights[2])
		row.int("delivered", &remote.Delivered).int("lost", &remote.Lost).int("stale", &remote.Stale).float("viewed_share", &remote.ViewedShare)
		row.float("remote_error_mean", &remote.ErrorMean).float("remote_error_p99", &remote.ErrorP99).float("remote_error_max", &remote.ErrorMax)
		row.float("remote_inconsistency_total", &remote.Inconsistency)
		row.float("divergence", &remote.Divergence).float("discontinuity", &remote.Discontinuity).float("hit_rate", &remote.HitRate)
		label, network := r.Column("network"), SettingReader(r, settings.Network)
		for row.next() {
			if s.Networks[remote.NetworkID] == nil {
				s.Networks[remote.NetworkID] = network(remote.NetworkID, label.Text())
			}
			visit(&remote)
		}
	})
}
