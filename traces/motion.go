package traces

import (
	"fmt"
	"math"
	"slices"

	"gonum.org/v1/gonum/spatial/r3"
)

// draftMotion takes the recorded velocities and accelerations of a draft's rows.
func (s *sheet) draftMotion(d *draft) error {
	if s.Motion && s.field(roleAX) == nil {
		s.noteOnce("%s has no accelerations, so with recorded velocities dr2 is the same as dr1", s.file.Path)
	}
	for i, recorded := range []*[]r3.Vec{&d.Velocity, &d.Acceleration} {
		q := quantities[i+1]
		if s.field(q.axes[0]) == nil {
			continue
		}
		var columns [3][]float64
		for axis := range columns {
			var err error
			if columns[axis], err = s.motionAlong(d, q, axis); err != nil {
				return err
			}
		}
		for k, row := range d.rows {
			v := r3.Vec{X: columns[0][k], Y: columns[1][k], Z: columns[2][k]}
			if !(r3.Norm2(v) < maxCoordinate*maxCoordinate) {
				return fmt.Errorf("%s: found the %s %v; fill it in, or use --velocity estimated", s.place(int(row)), q.name, v)
			}
			*recorded = append(*recorded, v)
		}
	}
	return nil
}

// motionAlong returns a quantity's values along one axis. The file may lack them only if the draft does not move that way.
func (s *sheet) motionAlong(d *draft, q quantity, axis int) ([]float64, error) {
	values, f := make([]float64, len(d.rows)), s.field(q.axes[axis])
	lacking := f == nil || f.part == 2 && math.IsNaN(f.values.at(int(d.rows[0])))
	along := Axis(position.axes[axis]).Unit()
	if lacking && slices.ContainsFunc(d.Samples, func(sample Sample) bool { return r3.Dot(r3.Sub(sample.P, d.Samples[0].P), along) != 0 }) {
		return nil, fmt.Errorf("the positions move along %s but the %s has no such axis; name it with --columns %s=NAME, or use --velocity estimated", position.axes[axis], q.name, q.axes[axis])
	}
	for k := 0; k < len(values) && !lacking; k++ {
		values[k] = f.values.at(int(d.rows[k]))
	}
	return values, nil
}
