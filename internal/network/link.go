// Package network carries a run's packets to remote hosts over seeded links,
// and measures what those hosts show.
package network

import "github.com/tracereplay/tracereplay/internal/settings"

// A Link delays and loses packets. Times are in seconds.
type Link struct {
	Delay, Jitter float64
	Loss, Late    float64
	LateDelay     float64
}

// LinkOf returns a network setting's link.
func LinkOf(s *settings.Setting) Link {
	return Link{
		Delay: s.Number(settings.Delay), Jitter: s.Number(settings.Jitter),
		Loss: s.Number(settings.Loss), Late: s.Number(settings.Late), LateDelay: s.Number(settings.LateDelay),
	}
}

// Luck is the key of a random draw. It is a hash of what the draw is for, not
// the state of a generator, so no draw depends on which others were made.
type Luck uint64

// For derives the luck of one part, such as a host or a tick. It is SplitMix64's step.
func (l Luck) For(part int) Luck {
	x := uint64(l) + (uint64(part)+1)*0x9e3779b97f4a7c15
	x = (x ^ x>>30) * 0xbf58476d1ce4e5b9
	x = (x ^ x>>27) * 0x94d049bb133111eb
	return Luck(x ^ x>>31)
}

// Uniform is the draw itself, from 0 up to but not including 1.
func (l Luck) Uniform() float64 { return float64(l>>11) / (1 << 53) }

// Carry returns the delay of the packet with this luck, and false when it is lost.
func (k *Link) Carry(luck Luck) (delay float64, delivered bool) {
	delay = max(k.Delay+k.Jitter*(2*luck.For(0).Uniform()-1), 0)
	if luck.For(1).Uniform() < k.Late {
		delay += k.LateDelay
	}
	return delay, luck.For(2).Uniform() >= k.Loss
}
