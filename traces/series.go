package traces

const blockSize = 1 << 16

// A series is a long list that grows in blocks, and so never copies itself
// or holds twice its size.
type series[T float64 | int32] struct {
	full [][]T
	open []T
	len  int
}

func (s *series[T]) add(v T) {
	if len(s.open) == blockSize {
		s.full, s.open = append(s.full, s.open), make([]T, 0, blockSize)
	}
	s.open = append(s.open, v)
	s.len++
}

func (s *series[T]) addAll(values []T) {
	for len(values) > 0 {
		s.add(values[0]) // opens a block where one is needed
		n := min(len(values), 1+blockSize-len(s.open))
		s.open, s.len, values = append(s.open, values[1:n]...), s.len+n-1, values[n:]
	}
}

func (s *series[T]) at(i int) T { return s.from(i)[0] }

// from returns the values from i to the end of its block.
func (s *series[T]) from(i int) []T {
	if block := i / blockSize; block < len(s.full) {
		return s.full[block][i%blockSize:]
	}
	return s.open[i%blockSize:]
}

// endOfRun returns the first index after i with another value, or the length.
func (s *series[T]) endOfRun(i int) int {
	for first := s.at(i); i < s.len; {
		for _, v := range s.from(i) {
			if v != first {
				return i
			}
			i++
		}
	}
	return i
}
