package hsm

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/spatial/r3"

	"github.com/tracereplay/tracereplay/internal/course"
	"github.com/tracereplay/tracereplay/internal/stats"
	"github.com/tracereplay/tracereplay/traces"
)

const (
	// A route has a point for each step of its runs, within these bounds.
	fewestPoints, mostPoints = 256, 50_000
	finestStep               = 0.001 // of the extent
	// Each round aligns the runs with the average of the round before.
	rounds = 3
	// Tukey's biweight gives no weight beyond this many median deviations.
	outlierDeviations = 7
)

// average returns the group's route.
func (g *group) average() Route {
	step := g.step()
	var runs [][]traces.Sample
	for _, r := range slices.Concat(g.members, g.helpers) {
		runs = append(runs, thin(r.trace.Samples, 0.49*step))
	}
	route, closed := g.route, g.route.Closed
	points := smooth(resample(route, step), closed, outlineStep*g.extent/step/2)
	for round := 1; ; round++ {
		route = g.through(resample(g.through(points), step))
		var passes []pass
		for _, samples := range runs {
			passes = append(passes, align(route, samples, g.tolerance)...)
		}
		spread := spreadOf(route, passes)
		removeHabits(route, passes)
		width := bestWidth(route, passes)
		if round == rounds {
			return Route{Points: withPace(smooth(centre(route, passes), closed, width), passes), Closed: closed, Spread: spread}
		}
		// A run that is farther off than a kink is tight has no clear place beside it.
		points = smooth(centre(route, passes), closed, max(width, spread/step/2))
	}
}

// through returns a route through the points, or the guide if smoothing left nothing of them.
func (g *group) through(points []r3.Vec) *course.Route {
	samples := make([]traces.Sample, len(points))
	for i, p := range points {
		samples[i].P = p
	}
	if route := course.New(samples, g.route.Closed, g.route.Up); route != nil {
		return route
	}
	return g.route
}

// step returns the distance between the route's points.
func (g *group) step() float64 {
	var steps []float64
	for _, r := range g.members {
		steps = append(steps, r.route.Length()/float64(len(r.trace.Samples)-1))
	}
	length := g.route.Length()
	return max(min(max(stats.Quantile(steps, 0.5), finestStep*g.extent), length/fewestPoints), length/mostPoints)
}

// pointCount leaves out the vertex that closes a loop.
func pointCount(route *course.Route) int {
	if route.Closed {
		return route.Segments()
	}
	return route.Segments() + 1
}

// resample returns evenly spaced points, about a step apart.
func resample(route *course.Route, step float64) []r3.Vec {
	segments := max(math.Round(route.Length()/step), fewestPoints)
	var points []r3.Vec
	for i := 0.0; i < segments || i == segments && !route.Closed; i++ {
		points = append(points, route.At(route.PlaceAt(i/segments*route.Length())))
	}
	return points
}

// spreadOf returns the distance within which 95% of the crossings lie, or 0 when one run alone went by.
func spreadOf(route *course.Route, passes []pass) float64 {
	var squares []float64
	for _, p := range passes {
		for _, c := range p {
			squares = append(squares, r3.Norm2(c.away))
		}
	}
	if 2*len(squares) < 3*pointCount(route) {
		return 0
	}
	return math.Sqrt(stats.Quantile(squares, 0.95))
}

// centre moves each vertex to the robust mean of its crossings. One that has none moves with its neighbour.
func centre(route *course.Route, passes []pass) []r3.Vec {
	aways := make([][]r3.Vec, pointCount(route))
	for _, p := range passes {
		for _, c := range p {
			aways[c.vertex] = append(aways[c.vertex], c.away)
		}
	}
	medians, deviations := make([]r3.Vec, len(aways)), make([]float64, len(aways))
	var scratch []float64
	for i := range aways {
		medians[i], deviations[i], scratch = medianPoint(aways[i], scratch)
	}
	usual := stats.Quantile(slices.Clone(deviations), 0.5)
	points := make([]r3.Vec, len(aways))
	var move r3.Vec
	if first := slices.IndexFunc(aways, func(a []r3.Vec) bool { return len(a) > 0 }); first >= 0 {
		move = medians[first]
	}
	for i := range points {
		if len(aways[i]) > 0 {
			move = biweightMean(aways[i], medians[i], outlierDeviations*max(usual, deviations[i]))
		}
		points[i] = r3.Add(route.Vertices[i].P, move)
	}
	return points
}

// medianPoint returns the median along each axis, and the median distance from it.
func medianPoint(points []r3.Vec, scratch []float64) (median r3.Vec, deviation float64, _ []float64) {
	of := func(value func(r3.Vec) float64) float64 {
		scratch = scratch[:0]
		for _, p := range points {
			scratch = append(scratch, value(p))
		}
		return stats.Quantile(scratch, 0.5)
	}
	median.X = of(func(p r3.Vec) float64 { return p.X })
	median.Y = of(func(p r3.Vec) float64 { return p.Y })
	median.Z = of(func(p r3.Vec) float64 { return p.Z })
	deviation = of(func(p r3.Vec) float64 { return course.Distance(p, median) })
	return median, deviation, scratch
}

func biweightMean(points []r3.Vec, median r3.Vec, cutoff float64) r3.Vec {
	var sum r3.Vec
	total := 0.0
	for _, p := range points {
		if u := r3.Norm2(r3.Sub(p, median)) / (cutoff * cutoff); u < 1 {
			weight := (1 - u) * (1 - u)
			sum, total = r3.Add(sum, r3.Scale(weight, p)), total+weight
		}
	}
	if total == 0 {
		return median
	}
	return r3.Scale(1/total, sum)
}
