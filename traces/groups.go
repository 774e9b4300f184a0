package traces

import (
	"fmt"
	"slices"
	"strings"
)

// A group is the rows that share their labels.
type group struct {
	labels []string // one for each label field
	spans  [][2]int // of rows, half open
	size   int
}

func (s *sheet) labelFields() []*field {
	return slices.DeleteFunc(slices.Clone(s.fields), func(f *field) bool { return !f.isLabel })
}

// groupRows groups the rows by their labels, in an order that does not depend on the rows' own.
func (s *sheet) groupRows() ([]*group, error) {
	fields := s.labelFields()
	for _, f := range fields {
		isTruth := func(i int) bool {
			return strings.EqualFold(f.names[i], "true") || strings.EqualFold(f.names[i], "false")
		}
		if f.role == roleAttempt && s.columns[f.role] == "" && len(f.names) == 2 && isTruth(0) && isTruth(1) {
			return nil, fmt.Errorf("column %s holds only true and false, so it may not tell attempts apart; add --columns attempt=none, or name it there if it does", f.heading.text)
		}
	}
	var groups []*group
	byLabels := map[string]*group{}
	var key []byte
	ends := make([]int, len(fields)) // of each label's current run of rows
	for from := 0; from < s.rows; {
		to := s.rows
		for i, f := range fields {
			if ends[i] <= from {
				ends[i] = f.codes.endOfRun(from)
			}
			to = min(to, ends[i])
		}
		key = key[:0]
		for _, f := range fields {
			key = append(append(key, f.names[f.codes.at(from)]...), 0)
		}
		g := byLabels[string(key)]
		if g == nil {
			if len(groups) == maxTraces {
				return nil, fmt.Errorf("the labels make over %d traces; check the label columns with replay inspect", maxTraces)
			}
			g = &group{}
			for _, f := range fields {
				g.labels = append(g.labels, f.names[f.codes.at(from)])
			}
			groups, byLabels[string(key)] = append(groups, g), g
		}
		g.spans, g.size = append(g.spans, [2]int{from, to}), g.size+to-from
		from = to
	}
	if len(groups) == s.rows && s.rows > 3 {
		unique := slices.MaxFunc(fields, func(a, b *field) int { return len(a.names) - len(b.names) })
		if unique.role == "" || unique.role == roleTrace {
			return nil, fmt.Errorf("column %s differs in every row, so it cannot label traces; leave it out", unique.heading.text)
		}
		return nil, fmt.Errorf("column %s would make every row a trace of its own; if it is no label, add --columns %s=none", unique.heading.text, unique.role)
	}
	slices.SortFunc(groups, func(a, b *group) int { return slices.CompareFunc(a.labels, b.labels, compareNatural) })
	return groups, nil
}
