package traces

import "gonum.org/v1/gonum/spatial/r3"

// chooseUp takes z for up, unless the traces are clearly flatter along another axis.
func (l *loader) chooseUp() {
	l.study.Up = "z"
	if l.Up != "" {
		l.study.Up = l.Up
	}
	if l.Up != "" || l.study.Origin != nil {
		return
	}
	var span r3.Vec
	for _, trace := range l.study.Traces {
		span = r3.Add(span, trace.Bounds().Size())
	}
	const clearly = 4 // times flatter
	switch {
	case clearly*span.X < span.Z && clearly*span.X < span.Y:
		l.study.Up = "x"
	case clearly*span.Y < span.Z:
		l.study.Up = "y"
	default:
		return
	}
	l.note("%s is taken as up, since the traces are flattest along it; --up overrides that", l.study.Up)
}

// Bounds returns the smallest box that holds the trace.
func (t *Trace) Bounds() r3.Box {
	if len(t.Samples) == 0 {
		return r3.Box{}
	}
	low, high := t.Samples[0].P, t.Samples[0].P
	for i := range t.Samples {
		p := &t.Samples[i].P
		low = r3.Vec{X: min(low.X, p.X), Y: min(low.Y, p.Y), Z: min(low.Z, p.Z)}
		high = r3.Vec{X: max(high.X, p.X), Y: max(high.Y, p.Y), Z: max(high.Z, p.Z)}
	}
	return r3.Box{Min: low, Max: high}
}
