// Package stats has the statistics that results share: quantiles by time, and bootstrap intervals.
package stats

import "math"

// A bin is a float64's exponent and six bits of its mantissa, so its middle is
// within 0.8% of all that it holds. The first bin stands for 0.
const (
	droppedBits = 52 - 6
	firstBin    = (1023 - 48) << 6
	binCount    = 96 << 6
)

// A Histogram gives weighted quantiles of values that are 0 or more. Its zero value is empty.
type Histogram struct {
	weights [binCount]float64
}

// Add counts a value with a weight.
func (h *Histogram) Add(value, weight float64) {
	bin := int(math.Float64bits(value)>>droppedBits) - firstBin
	h.weights[max(min(bin, binCount-1), 0)] += weight
}

// Drain empties the histogram, and replaces each share, given in falling
// order, by its quantile. No value added may be above largest.
func (h *Histogram) Drain(largest, totalWeight float64, shares []float64) {
	top := max(min(int(math.Float64bits(largest)>>droppedBits)-firstBin, binCount-1), 0)
	bin, above := top, 0.0
	for i, share := range shares {
		for bin > 0 && above+h.weights[bin] <= (1-share)*totalWeight {
			above += h.weights[bin]
			bin--
		}
		shares[i] = 0
		if bin > 0 {
			shares[i] = min(math.Float64frombits(uint64(bin+firstBin)<<droppedBits|1<<(droppedBits-1)), largest)
		}
	}
	clear(h.weights[:top+1])
}
