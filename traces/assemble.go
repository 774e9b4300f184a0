package traces

import (
	"cmp"
	"errors"
	"fmt"
	"math"

	"gonum.org/v1/gonum/spatial/r3"
)

// A draft is a trace whose rows are not yet in order, nor its times in seconds.
type draft struct {
	*Trace
	rows []int32 // each sample's row in the sheet
	// byRow says that times are row numbers, for want of real ones.
	byRow bool
}

// assemble sorts the sheet's rows into traces, and cleans them.
func (s *sheet) assemble() ([]*Trace, error) {
	if s.rows == 0 {
		return nil, unrelated("found no rows under the header")
	}
	if s.numbers.grouped != "" {
		s.noteOnce("%s: %s is read as a whole number with its thousands grouped", s.file.Path, s.numbers.grouped)
	}
	if s.numbers.doubtful != "" {
		s.noteOnce("%s: %s is read as a decimal; if that mark groups thousands, save the file without grouping", s.file.Path, s.numbers.doubtful)
	}
	s.unpackTimes()
	groups, err := s.groupRows()
	if err != nil {
		return nil, err
	}
	drafts, err := s.draftAll(groups)
	if err != nil {
		return nil, err
	}
	var ordered []*draft
	for _, d := range drafts {
		runs, err := s.order(d)
		if err != nil {
			return nil, err
		}
		ordered = append(ordered, runs...)
	}
	unit, err := s.chooseTimeUnit(ordered)
	if err != nil {
		return nil, err
	}
	s.file.TimeUnit = unit.name
	traces := make([]*Trace, len(ordered))
	for i, d := range ordered {
		perSecond := unit.perSecond
		if d.byRow {
			perSecond = cmp.Or(s.FPS, 1)
		}
		if err := s.finishTimes(d, perSecond); err != nil {
			return nil, err
		}
		traces[i] = d.Trace
	}
	return traces, nil
}

// draftAll makes a draft of each group that has rows with a time and a position.
func (s *sheet) draftAll(groups []*group) ([]*draft, error) {
	var drafts []*draft
	var untimed []string
	untimedRows := 0
	if err := s.describeSpace(); err != nil {
		return nil, err
	}
	for _, g := range groups {
		d, err := s.draftPositions(g)
		if err != nil {
			return nil, err
		}
		if len(d.rows) == 0 {
			continue
		}
		rows := len(d.rows)
		if err := cmp.Or(s.label(d, g), s.draftTimes(d)); err != nil {
			return nil, err
		}
		if d.byRow && s.FPS == 0 && !s.Routes {
			untimed, untimedRows = append(untimed, d.Attempt), untimedRows+rows
			if err := s.mend(faultNoTime, tally{rows, int(d.rows[0])}); err != nil {
				return nil, err
			}
			continue
		}
		if err := s.draftMotion(d); err != nil {
			return nil, err
		}
		drafts = append(drafts, d)
	}
	if s.file.Rows == 0 {
		return nil, errors.New("no row has a position in the columns " + s.file.Columns + "; choose others with --columns")
	}
	if 2*untimedRows > s.file.Rows || len(drafts) == 0 {
		return nil, fmt.Errorf("%d of its %d points have no usable times; if they are evenly spaced, give their rate, as in --fps 1", untimedRows, s.file.Rows)
	}
	if len(untimed) > 0 {
		s.noteOnce("%s: left out %s without times (%s); --fps would read them as evenly spaced", s.file.Path, count(len(untimed), "trace"), some(untimed, 3))
	}
	return drafts, nil
}

// axes returns the fields of the position. The last is nil when the file has only two.
func (s *sheet) axes() [3]*field {
	switch {
	case s.field(roleLat) != nil:
		return [3]*field{s.field(roleLon), s.field(roleLat), s.field(roleAlt)}
	case s.field(roleY) == nil:
		return [3]*field{s.field(roleX), s.field(roleZ)}
	}
	return [3]*field{s.field(roleX), s.field(roleY), s.field(roleZ)}
}

func vectorAt(axes [3]*field, row int) r3.Vec {
	v := r3.Vec{X: axes[0].values.at(row), Y: axes[1].values.at(row), Z: math.NaN()}
	if axes[2] != nil {
		v.Z = axes[2].values.at(row)
	}
	return v
}

func (s *sheet) describeSpace() error {
	if s.field(roleLat) != nil {
		s.geographicFile, s.file.SpaceUnit, s.zeroIsNoFix = s.file.Path, "m", s.leavesNullIsland()
		return nil
	}
	s.flatFile = s.file.Path
	if s.field(roleY) == nil {
		s.noteOnce("%s has x and z but no y, which is taken as 0; --columns y=NAME names it", s.file.Path)
	}
	for _, axis := range s.axes() {
		if axis == nil || lengthUnit(axis.heading.unit) == "" {
			continue
		}
		unit := lengthUnit(axis.heading.unit)
		if s.file.SpaceUnit = cmp.Or(s.file.SpaceUnit, unit); unit != s.file.SpaceUnit {
			return fmt.Errorf("column %s is in %s but the axis before it is in %s; convert one", axis.heading.text, unit, s.file.SpaceUnit)
		}
	}
	return nil
}

// draftPositions takes a group's rows that have a position. Geographic ones stay as longitude, latitude and altitude.
func (s *sheet) draftPositions(g *group) (*draft, error) {
	d := &draft{Trace: &Trace{Samples: make([]Sample, g.size)}, rows: make([]int32, g.size)}
	axes, kept, heights := s.axes(), 0, 0
	var missing tally
	for _, span := range g.spans {
		for row := span[0]; row < span[1]; {
			xs, ys := axes[0].values.from(row), axes[1].values.from(row)
			var zs []float64
			if axes[2] != nil {
				zs = axes[2].values.from(row)
			}
			for i := 0; i < len(xs) && row < span[1]; i, row = i+1, row+1 {
				x, y, z := xs[i], ys[i], math.NaN()
				if zs != nil {
					z = zs[i]
				}
				if math.IsNaN(x) || math.IsNaN(y) {
					missing.add(row)
					continue
				}
				if math.Abs(x) > maxCoordinate || math.Abs(y) > maxCoordinate || math.Abs(z) > maxCoordinate {
					return nil, fmt.Errorf("%s: the position %v is over the limit of %g; if that marks a missing value, leave the cell empty", s.place(row), vectorAt(axes, row), maxCoordinate)
				}
				if !math.IsNaN(z) {
					heights++
				}
				d.Samples[kept].P, d.rows[kept] = r3.Vec{X: x, Y: y, Z: z}, int32(row)
				kept++
			}
		}
	}
	d.Samples, d.rows = d.Samples[:kept], d.rows[:kept]
	geographic := s.field(roleLat) != nil
	switch {
	case heights == 0:
		for i := range d.Samples {
			if p := &d.Samples[i].P; axes[1].role == roleZ {
				p.Y, p.Z = 0, p.Y
			} else {
				p.Z = 0
			}
		}
	case heights < len(d.rows) && !geographic:
		d.drop(&missing, func(i int) bool { return math.IsNaN(d.Samples[i].P.Z) })
	}
	s.file.Rows += len(d.rows)
	if err := s.mend(faultNoPosition, missing); err != nil || !geographic {
		return d, err
	}
	return d, s.cleanGeographic(d)
}

// drop removes the samples for which the test holds, and tallies their rows. The test sees sample i and later ones unmoved.
func (d *draft) drop(dropped *tally, test func(i int) bool) {
	kept := 0
	for i := range d.rows {
		if test(i) {
			dropped.add(int(d.rows[i]))
			continue
		}
		if kept != i {
			d.rows[kept] = d.rows[i]
			d.move(kept, i)
		}
		kept++
	}
	d.rows = d.rows[:kept]
	d.truncate(kept)
}

func (s *sheet) label(d *draft, g *group) error {
	var empty tally
	for i, f := range s.labelFields() {
		value := g.labels[i]
		// A column that is empty throughout is as good as absent.
		if value == "" && len(f.names) > 1 {
			value, empty = "none", tally{len(d.rows), int(d.rows[0])}
		}
		switch f.role {
		case roleParticipant:
			d.Participant = value
		case roleAttempt:
			d.Attempt = value
		case "":
			d.setLabel(f.label, value)
		}
	}
	return s.mend(faultEmptyLabel, empty)
}

// draftTimes gives the samples their times in the file's unit or, when most have none, their row numbers.
func (s *sheet) draftTimes(d *draft) error {
	column, timed := cmp.Or(s.field(roleTime), s.field(roleFrame)), 0
	for i := 0; column != nil && i < len(d.rows); i++ {
		if d.Samples[i].T = column.values.at(int(d.rows[i])); !math.IsNaN(d.Samples[i].T) {
			timed++
		}
	}
	if d.byRow = 2*timed < len(d.rows); d.byRow {
		for i := range d.Samples {
			d.Samples[i].T = float64(i)
		}
		if s.Routes && s.FPS == 0 {
			d.setLabel("untimed", "true")
		}
		return nil
	}
	var missing tally
	if timed < len(d.rows) {
		d.drop(&missing, func(i int) bool { return math.IsNaN(d.Samples[i].T) })
	}
	s.clock.unwrap(d.Samples)
	return s.mend(faultNoTime, missing)
}
