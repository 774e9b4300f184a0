package results

import (
	"maps"
	"slices"

	"gonum.org/v1/gonum/spatial/r3"

	"github.com/tracereplay/tracereplay/entity"
	"github.com/tracereplay/tracereplay/internal/columnar"
	"github.com/tracereplay/tracereplay/traces"
)

// A Route is one route of one fold's strategy.
type Route struct {
	Fold, Route int
	Closed      bool
	Points      []traces.Sample
}

// An Update is a row of the updates table.
type Update struct {
	RunID int
	traces.Sample
	Cause, Kind string
	Route       int
	Offset      float64
}

// A Tick is a row of the samples or the preview table.
type Tick struct {
	traces.Sample
	entity.Tick
	Sent bool
}

func (b *binding) vector(prefix string, v *r3.Vec) *binding {
	return b.float(prefix+"x", &v.X).float(prefix+"y", &v.Y).float(prefix+"z", &v.Z)
}

func bindSample(r *columnar.Reader, s *traces.Sample) *binding {
	return (&binding{reader: r}).float("t", &s.T).vector("", &s.P)
}

// ReadPaths returns the samples of the wanted traces, by id. Every shard has all of them.
func (s *Set) ReadPaths(wanted func(traceID int) bool) (map[int][]traces.Sample, error) {
	paths := map[int][]traces.Sample{}
	return paths, s.Parts[0].Read(TracesFile, func(r *columnar.Reader) {
		var sample traces.Sample
		var id int
		for row := bindSample(r, &sample).int("trace_id", &id); row.next(); {
			if wanted(id) {
				paths[id] = append(paths[id], sample)
			}
		}
	})
}

// ReadRoutes returns the strategies table. Every shard has all of it.
func (s *Set) ReadRoutes() ([]Route, error) {
	var routes []Route
	err := s.Parts[0].Read(StrategiesFile, func(r *columnar.Reader) {
		var point traces.Sample
		var fold, route int
		closed := r.Column("closed")
		for row := bindSample(r, &point).int("fold", &fold).int("route", &route); row.next(); {
			if n := len(routes); n == 0 || routes[n-1].Fold != fold || routes[n-1].Route != route {
				routes = append(routes, Route{Fold: fold, Route: route, Closed: closed.Bool()})
			}
			last := &routes[len(routes)-1]
			last.Points = append(last.Points, point)
		}
	})
	return routes, err
}

// selectRuns makes a reader pass over the row groups that hold none of the runs.
func selectRuns(r *columnar.Reader, runs map[int]bool) *columnar.Column {
	ids, column := slices.Sorted(maps.Keys(runs)), r.Column("run_id")
	r.Skip(column, func(least, most int) bool {
		i, _ := slices.BinarySearch(ids, least)
		return i == len(ids) || ids[i] > most
	})
	return column
}

// ReadUpdates visits the updates of some runs. The row is used again.
func (s *Set) ReadUpdates(runs map[int]bool, visit func(*Update)) error {
	return s.Read(UpdatesFile, func(r *columnar.Reader) {
		var u Update
		id, cause, kind := selectRuns(r, runs), r.Column("cause"), r.Column("kind")
		for row := bindSample(r, &u.Sample).int("route", &u.Route).float("offset", &u.Offset); row.next(); {
			if u.RunID = id.Int(); runs[u.RunID] {
				u.Cause, u.Kind = cause.Text(), kind.Text()
				visit(&u)
			}
		}
	})
}

// TicksKept returns the runs that ReadTicks has rows for. all says that it has every run's.
func (s *Set) TicksKept() (runs map[int]bool, all bool, err error) {
	runs = map[int]bool{}
	if !s.Has(PreviewFile) {
		return runs, s.Has(SamplesFile), nil
	}
	return runs, false, s.Read(PreviewFile, func(r *columnar.Reader) {
		for id := r.Column("run_id"); r.Next(); {
			runs[id.Int()] = true
		}
	})
}

// ReadTicks returns the ticks that were kept of some runs, at most so many of each, by run id.
func (s *Set) ReadTicks(runs map[int]bool, most int) (map[int][]Tick, error) {
	ticks, file := map[int][]Tick{}, PreviewFile
	if s.Has(SamplesFile) {
		file = SamplesFile
	} else if !s.Has(PreviewFile) {
		return ticks, nil
	}
	return ticks, s.Read(file, func(r *columnar.Reader) {
		var tick Tick
		id, sent := selectRuns(r, runs), r.Column("sent")
		row := bindSample(r, &tick.Sample).vector("model_", &tick.Model).float("error", &tick.Error).float("inconsistency", &tick.Inconsistency)
		for row.next() {
			if run := id.Int(); runs[run] && len(ticks[run]) < most {
				tick.Sent = sent.Bool()
				ticks[run] = append(ticks[run], tick)
			}
		}
	})
}
