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

func (s *series[T]) at(i int) T {
	if block := i / blockSize; block < len(s.full) {
		return s.full[block][i%blockSize]
	}
	return s.open[i%blockSize]
}
