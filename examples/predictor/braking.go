package main

import (
	"math"

	"gonum.org/v1/gonum/spatial/r3"

	"github.com/tracereplay/tracereplay/deadreckoning"
	"github.com/tracereplay/tracereplay/entity"
	"github.com/tracereplay/tracereplay/traces"
)

// braking is dead reckoning that slows evenly to a stop, so that a silent entity does not run off for ever.
type braking struct{ seconds float64 }

// Prepare returns the sender, which may look at samples up to i and no later.
func (braking) Prepare(trace *traces.Trace) (entity.Sender, error) {
	return func(i int, _ float64, packet *entity.Packet) {
		p, v := trace.Samples[i].P, deadreckoning.Estimator{}.Velocity(trace, i)
		packet.Numbers = append(packet.Numbers, p.X, p.Y, p.Z, v.X, v.Y, v.Z)
	}, nil
}

// Predict is the model, which sees only the update. It has two legs: slowing, and at rest.
func (b braking) Predict(u *entity.Update, t float64, leg *entity.Leg) {
	n := u.Numbers
	p, v := r3.Vec{X: n[0], Y: n[1], Z: n[2]}, r3.Vec{X: n[3], Y: n[4], Z: n[5]}
	*leg = entity.Leg{From: u.T, Until: u.T + b.seconds, P: p, V: v, A: r3.Scale(-1/b.seconds, v)}
	if t > leg.Until {
		*leg = entity.Leg{From: leg.Until, Until: math.Inf(1), P: leg.At(leg.Until)}
	}
}
