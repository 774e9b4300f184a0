package traces

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"
)

// A sheet is the needed columns of one file, in file order. A format calls
// begin with the column names, then gives every field a value for every row.
type sheet struct {
	*loader
	file File
	// inFolder says that the file was found, not named.
	inFolder bool

	fields  []*field
	rows    int
	lines   series[int32] // each row's line; empty for binary formats
	numbers numberStyle
	clock   clock
	// statedFPS is a frame rate that the file gives in passing.
	statedFPS   float64
	zeroIsNoFix bool
}

// A field collects the values of one role or label.
type field struct {
	sheet   *sheet
	column  int
	heading heading
	role    role
	// part is the axis to take from a cell that holds a vector, or -1.
	part   int
	values series[float64] // NaN where missing

	// A label has codes into names, and no values. An extra one has a label name and no role.
	isLabel bool
	label   string
	codes   series[int32]
	names   []string
	codeOf  map[string]int32
	last    int32
}

// begin chooses the columns to read.
func (s *sheet) begin(headings []heading) error {
	chosen, err := s.chooseColumns(headings)
	if err != nil {
		return err
	}
	s.file.Columns = describeChoice(chosen, headings)
	add := func(column int, r role, part int) *field {
		f := &field{sheet: s, column: column, heading: headings[column], role: r, part: part, codeOf: map[string]int32{}}
		f.isLabel = r == roleParticipant || r == roleAttempt || r == roleTrace || r == ""
		s.fields = append(s.fields, f)
		return f
	}
	for _, r := range append([]role{roleTrace}, columnKeys...) {
		column, ok := chosen[r]
		whole := slices.IndexFunc(quantities, func(q quantity) bool { return role(q.name) == r })
		if ok && whole < 0 {
			add(column, r, -1)
		} else if ok {
			for part, axis := range quantities[whole].axes {
				add(column, axis, part)
			}
		}
	}
	finder := chooser{plan: s.plan, headings: headings, chosen: chosen}
	if heights := finder.candidates(roleAlt); len(heights) > 0 && finder.has(roleY) && !finder.has(roleZ) && s.columns[roleZ] == "" {
		s.noteOnce("%s: heights are left out; --columns %s reads them", s.file.Path, shellQuote("z="+columnName(heights[0], headings)))
	}
	_, closedErr := finder.find("closed")
	if _, spreadErr := finder.find("spread"); s.inFolder && !s.Routes && closedErr == nil && spreadErr == nil {
		return unrelated("a strategy")
	}
	for _, name := range s.Keep {
		column, err := finder.find(name)
		if err != nil {
			return fmt.Errorf("--keep %s: %w", name, err)
		}
		add(column, "", -1).label = name
		if _, err := strconv.Atoi(name); err == nil {
			s.fields[len(s.fields)-1].label = cmp.Or(headings[column].text, "column"+name)
		}
	}
	for _, name := range []string{"fold", "closed", "spread"} {
		if column, err := finder.find(name); err == nil && s.Routes {
			add(column, "", -1).label = name
		}
	}
	return nil
}

var quantities = []quantity{position, velocity, acceleration}

func headingsOf(names []string) []heading {
	headings := make([]heading, len(names))
	for i, name := range names {
		headings[i] = parseHeading(name)
	}
	return headings
}

func (s *sheet) field(r role) *field {
	for _, f := range s.fields {
		if f.role == r {
			return f
		}
	}
	return nil
}

// reserve counts rows against the limit before they are read.
func (s *sheet) reserve(rows int64) error {
	if rows < 0 {
		return corrupt(errors.New("a negative number of rows"))
	}
	if rows > int64(s.MaxSamples-s.loader.rows-s.rows) {
		return fmt.Errorf("the input has more than %d rows; raise the limit with --max-samples", s.MaxSamples)
	}
	s.rows += int(rows)
	if rows > 1 || s.rows%blockSize == 0 {
		return s.ctx.Err()
	}
	return nil
}

// addRow takes a row of text cells, which may be short.
func (s *sheet) addRow(line int, cells [][]byte) error {
	if err := s.reserve(1); err != nil {
		return err
	}
	s.lines.add(int32(min(line, math.MaxInt32)))
	for _, f := range s.fields {
		var cell []byte
		if f.column < len(cells) {
			cell = cells[f.column]
		}
		if err := f.addText(cell); err != nil {
			return fmt.Errorf("line %d: %w", line, err)
		}
	}
	return nil
}

// place names a row, counted from 0, as its file's user would find it.
func (s *sheet) place(row int) string {
	if row < s.lines.len {
		return "line " + strconv.Itoa(int(s.lines.at(row)))
	}
	return "row " + strconv.Itoa(row+1)
}

// mend records a repair to the tallied rows.
func (s *sheet) mend(f fault, t tally) error {
	if t.rows == 0 {
		return nil
	}
	return s.repair(s.file.Path, f, t.rows, s.place(t.first))
}

// addText takes a cell without space around it. An empty one is missing.
func (f *field) addText(cell []byte) error {
	var v float64
	var err error
	switch {
	case f.isLabel:
		return f.addLabel(cell)
	case f.role == roleTime:
		v, err = f.sheet.clock.parse(cell, &f.sheet.numbers)
	case f.part >= 0:
		v, err = f.vectorPart(cell)
	default:
		v, err = f.sheet.numbers.parse(cell)
	}
	if err != nil {
		return f.badValue(string(cell), err)
	}
	f.values.add(v)
	return nil
}

func (f *field) badValue(text string, cause error) error {
	name := cmp.Or(f.heading.text, strconv.Itoa(f.column+1))
	return fmt.Errorf("%.60q in column %.40s %w; mend it, or choose another column with --columns %s=NAME", text, name, cause, f.role)
}

func (f *field) vectorPart(cell []byte) (float64, error) {
	parts := vectorParts(cell)
	if parts == nil && !isMissing(cell) {
		return 0, errors.New("is not a vector such as (1.5, 2, 3)")
	}
	if f.part < len(parts) {
		return parts[f.part], nil
	}
	return math.NaN(), nil
}

// addFloat takes a value from a typed column. NaN is missing.
func (f *field) addFloat(v float64) error {
	var err error
	switch {
	case math.IsNaN(v):
		return f.addText(nil)
	case f.isLabel || f.part >= 0 || math.IsInf(v, 0):
		return f.addText(strconv.AppendFloat(nil, v, 'f', -1, 64))
	case f.role == roleTime:
		raw := v
		if v, err = f.sheet.clock.number(raw); err != nil {
			return f.badValue(fmt.Sprint(raw), err)
		}
	}
	f.values.add(v)
	return nil
}

// addInt takes a value from a typed column, and loses none of a large time's digits.
func (f *field) addInt(v int64) error {
	switch {
	case f.isLabel:
		var digits [20]byte
		return f.addLabel(strconv.AppendInt(digits[:0], v, 10))
	case f.role == roleTime:
		t, err := f.sheet.clock.count(styleNumber, v, 0)
		f.values.add(t)
		return err
	}
	return f.addFloat(float64(v))
}

func (f *field) addLabel(cell []byte) error {
	if len(f.names) == 0 || f.names[f.last] != string(cell) {
		code, known := f.codeOf[string(cell)]
		if !known {
			name := string(cell)
			switch {
			case len(name) > maxLabelBytes:
				return fmt.Errorf("the label %.40q… is over the limit of %d bytes; is a quote left open?", name, maxLabelBytes)
			case !utf8.ValidString(name):
				return notUTF8("the label", name)
			case len(f.names) == maxTraces:
				return fmt.Errorf("column %s has over %d different labels; if it is no label, add --columns %s=none", f.heading.text, maxTraces, f.role)
			}
			code = int32(len(f.names))
			f.codeOf[name], f.names = code, append(f.names, strings.TrimSpace(name))
		}
		f.last = code
	}
	f.codes.add(f.last)
	return nil
}

// count returns the number of values so far.
func (f *field) count() int { return f.values.len + f.codes.len }

// addList takes a list from a typed column, as the vector that it spells.
func (f *field) addList(items []string) error {
	if len(items) == 0 {
		return f.addText(nil)
	}
	return f.addText([]byte("[" + strings.Join(items, ", ") + "]"))
}
