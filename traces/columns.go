package traces

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"
)

// A role is what a column is read as. Its value is the key in Options.Columns.
type role string

const (
	roleTime        role = "t"
	roleFrame       role = "frame"
	roleX           role = "x"
	roleY           role = "y"
	roleZ           role = "z"
	roleLat         role = "lat"
	roleLon         role = "lon"
	roleAlt         role = "alt"
	roleVX          role = "vx"
	roleVY          role = "vy"
	roleVZ          role = "vz"
	roleAX          role = "ax"
	roleAY          role = "ay"
	roleAZ          role = "az"
	roleParticipant role = "participant"
	roleAttempt     role = "attempt"
	roleTrace       role = "trace" // tells traces with equal labels apart, as in traces.parquet
)

// columnKeys is the order in which a choice of columns is written.
var columnKeys = []role{
	roleParticipant, roleAttempt, roleTime, roleFrame, "position", roleX, roleY, roleZ, roleLat, roleLon, roleAlt,
	"velocity", roleVX, roleVY, roleVZ, "acceleration", roleAX, roleAY, roleAZ,
}

// noColumn, as a value in Options.Columns, leaves a role empty.
const noColumn = "none"

func parseColumnsFlag(text string) (map[role]string, error) {
	given := map[role]string{}
	var last role
	for item := range strings.SplitSeq(text, ",") {
		key, name, hasKey := strings.Cut(item, "=")
		switch r := role(strings.ToLower(strings.TrimSpace(key))); {
		case text == "":
		case !hasKey && last != "": // a comma inside a column's name
			given[last] += "," + item
		case !hasKey || !slices.Contains(columnKeys, r):
			return nil, fmt.Errorf("--columns takes KEY=NAME or KEY=NUMBER, found %q; the keys are %s", item, strings.Trim(fmt.Sprint(columnKeys), "[]"))
		default:
			given[r], last = cmp.Or(strings.TrimSpace(name), noColumn), r
		}
	}
	return given, nil
}

// A choice maps roles to columns, counted from 0. The name of a quantity
// stands for a column whose cells hold all its axes.
type choice map[role]int

// chooser picks a file's columns.
type chooser struct {
	*plan
	headings []heading
	chosen   choice
}

// chooseColumns gives each role its column: as the options say, else by its usual names.
func (p *plan) chooseColumns(headings []heading) (choice, error) {
	if len(headings) > maxColumns {
		return nil, fmt.Errorf("%d columns are over the limit of %d; export only those that are needed", len(headings), maxColumns)
	}
	c := &chooser{plan: p, headings: headings, chosen: choice{}}
	for _, r := range columnKeys {
		if name, given := p.columns[r]; given && name != noColumn {
			column, err := c.find(name)
			if err != nil {
				return nil, fmt.Errorf("--columns %s=%s: %w", r, name, err)
			}
			c.chosen[r] = column
		}
	}
	for _, step := range []func() error{c.choosePosition, c.chooseTime, c.chooseMotion} {
		if err := step(); err != nil {
			return nil, err
		}
	}
	for _, h := range headings {
		if !utf8.ValidString(h.text) {
			return nil, notUTF8("the column name", h.text)
		}
	}
	return c.chosen, cmp.Or(c.chooseByName(roleParticipant), c.chooseByName(roleAttempt), c.chooseByName(roleTrace))
}

func notUTF8(what, text string) error {
	return fmt.Errorf("%s %q is not UTF-8; name the file's encoding, as in --encoding windows-1252", what, text)
}

// find returns the column with a name, or with a number from 1.
func (c *chooser) find(name string) (int, error) {
	if number, err := strconv.Atoi(name); err == nil {
		if number < 1 || number > len(c.headings) {
			return 0, unrelated("the columns are numbered 1 to %d", len(c.headings))
		}
		return number - 1, nil
	}
	wanted := parseHeading(name)
	for _, matches := range []func(heading) bool{
		func(h heading) bool { return h.text == name },
		func(h heading) bool { return strings.EqualFold(h.text, name) },
		func(h heading) bool { return len(h.words) > 0 && slices.Equal(h.words, wanted.words) },
	} {
		switch found := c.where(matches); len(found) {
		case 0:
		case 1:
			return found[0], nil
		default:
			return 0, fmt.Errorf("columns %d and %d both have that name; give the number instead", found[0]+1, found[1]+1)
		}
	}
	return 0, unrelated("there is no such column; found %s", c.listing())
}

func (c *chooser) where(matches func(heading) bool) []int {
	var found []int
	for column, h := range c.headings {
		if matches(h) {
			found = append(found, column)
		}
	}
	return found
}

func (c *chooser) has(roles ...role) bool {
	return slices.ContainsFunc(roles, func(r role) bool { _, ok := c.chosen[r]; return ok })
}

func (c *chooser) taken(column int) bool {
	return slices.Contains(slices.Collect(maps.Values(c.chosen)), column)
}

// candidates returns the free columns with the most usual names for a role.
func (c *chooser) candidates(r role) []int {
	if column, given := c.chosen[r]; given {
		return []int{column}
	}
	if c.columns[r] == noColumn {
		return nil
	}
	for rank := range usualNames[r] {
		found := slices.DeleteFunc(c.where(func(h heading) bool { return h.rank(r) == rank }), c.taken)
		// Loggers often give one altitude twice, in metres and in feet.
		metric := slices.DeleteFunc(slices.Clone(found), func(column int) bool { return lengthUnit(c.headings[column].unit) != "m" })
		if len(metric) == 1 {
			return metric
		}
		if len(found) > 0 {
			return found
		}
	}
	return nil
}

func (c *chooser) chooseByName(r role) error {
	var options []choice
	for _, column := range c.candidates(r) {
		options = append(options, choice{r: column})
	}
	return c.settle(string(r), options)
}

// settle takes the only option, if there is one, and refuses to pick among several.
func (c *chooser) settle(what string, options []choice) error {
	if len(options) > 1 {
		var flags []string
		for _, option := range options[:min(len(options), 6)] {
			flags = append(flags, "--columns "+shellQuote(describeChoice(option, c.headings)))
		}
		return fmt.Errorf("found %d candidates for %s; choose with %s", len(options), what, strings.Join(flags, " or "))
	}
	for _, option := range options {
		maps.Copy(c.chosen, option)
	}
	return nil
}

// The last is what pandas calls an index without a name.
var timeLike = regexp.MustCompile(`(?i)time|^date|^__index_level_0__$`)

func (c *chooser) chooseTime() error {
	if !c.has(roleTime, roleFrame) {
		order := []role{roleTime, roleFrame}
		if c.FPS > 0 {
			slices.Reverse(order)
		}
		for _, r := range order {
			if err := c.chooseByName(r); err != nil || c.has(r) {
				return err
			}
		}
	}
	if c.has(roleTime) && c.has(roleFrame) {
		return errors.New("--columns names both t and frame; keep one")
	}
	if c.has(roleTime, roleFrame) || c.FPS > 0 || c.Routes {
		return nil
	}
	guess := "NAME"
	if found := c.where(func(h heading) bool { return timeLike.MatchString(h.text) }); len(found) > 0 {
		guess = columnName(found[0], c.headings)
	}
	return fmt.Errorf("found no time among the columns %s; name it with --columns %s, or give the rows' rate with --fps", c.listing(), shellQuote("t="+guess))
}

func (c *chooser) listing() string {
	names := make([]string, len(c.headings))
	for i, h := range c.headings {
		names[i] = fmt.Sprintf("%.40q", h.text)
	}
	return some(names, 30)
}

// describeChoice writes a choice as the value of --columns.
func describeChoice(chosen choice, headings []heading) string {
	var items []string
	for _, r := range columnKeys {
		if column, ok := chosen[r]; ok {
			items = append(items, string(r)+"="+columnName(column, headings))
		}
	}
	return strings.Join(items, ",")
}

var pastableName = regexp.MustCompile(`^\pL[^,=']*$`)

// columnName returns a column's name or, where that would not pick it out, its number.
func columnName(column int, headings []heading) string {
	name := headings[column].text
	twin := slices.ContainsFunc(slices.Concat(headings[:column], headings[column+1:]), func(h heading) bool { return h.text == name })
	if twin || name == noColumn || !pastableName.MatchString(name) {
		return strconv.Itoa(column + 1)
	}
	return name
}

var shellSafe = regexp.MustCompile(`^[\w=,.:/-]*$`)

func shellQuote(text string) string {
	if shellSafe.MatchString(text) {
		return text
	}
	return "'" + text + "'"
}
