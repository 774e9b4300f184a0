package stats

import (
	"math"
	"slices"
)

// Quantile sorts the values, and interpolates between them so that the median
// of an even number is the mean of the middle two. It is 0 when there are none.
func Quantile(values []float64, share float64) float64 {
	if len(values) == 0 {
		return 0
	}
	slices.Sort(values)
	whole, rest := math.Modf(share * float64(len(values)-1))
	i := int(whole)
	return values[i] + rest*(values[min(i+1, len(values)-1)]-values[i])
}

// Spaced returns at most n of the items, evenly spread over them.
func Spaced[T any](items []T, n int) []T {
	if len(items) <= n {
		return items
	}
	chosen := make([]T, n)
	for i := range chosen {
		chosen[i] = items[(2*i+1)*len(items)/(2*n)]
	}
	return chosen
}
