package traces

import (
	"bytes"
	"errors"
	"math"
	"regexp"
	"strconv"
	"strings"
	"time"
)

// A timeUnit is a unit's usual name, and how many of it make a second.
type timeUnit struct {
	name      string
	perSecond float64
}

var (
	seconds      = timeUnit{"s", 1}
	milliseconds = timeUnit{"ms", 1e3}
	microseconds = timeUnit{"us", 1e6}
	nanoseconds  = timeUnit{"ns", 1e9}
)

func timeUnitNamed(name string) (timeUnit, bool) {
	switch strings.ToLower(name) {
	case "s", "sec", "secs", "second", "seconds":
		return seconds, true
	case "ms", "msec", "msecs", "millis", "millisecond", "milliseconds":
		return milliseconds, true
	case "us", "µs", "μs", "usec", "usecs", "micros", "microsecond", "microseconds":
		return microseconds, true
	case "ns", "nsec", "nsecs", "nanos", "nanosecond", "nanoseconds":
		return nanoseconds, true
	case "min", "mins", "minutes":
		return timeUnit{"min", 1.0 / 60}, true
	case "h", "hr", "hrs", "hours":
		return timeUnit{"h", 1.0 / 3600}, true
	case "d", "days":
		return timeUnit{"d", 1.0 / 86400}, true
	}
	return timeUnit{}, false
}

// A timeStyle is how a column writes its times.
type timeStyle string

const (
	styleNumber  timeStyle = "a number"
	styleStamp   timeStyle = "ISO 8601"
	styleClock   timeStyle = "hh:mm:ss"
	styleMinutes timeStyle = "mm:ss"
)

// A clock reads a column of times. It counts them from a base near the first,
// because a float64 cannot tell neighbouring nanoseconds since 1970 apart.
type clock struct {
	style timeStyle
	base  int64
	// unit is set when the column's type states one.
	unit timeUnit
	// ofDay is set when the column's type is a time of day.
	ofDay bool
	// longest is the most seconds that a clock time has shown.
	longest int64
}

// Smaller times lose nothing that matters in a float64, and keep a base of 0.
const largeTime = 1_000_000

// count returns whole + fraction, less the base.
func (c *clock) count(style timeStyle, whole int64, fraction float64) (float64, error) {
	if c.style == "" {
		if c.style = style; whole >= largeTime {
			c.base = whole
		}
	}
	if c.style != style && (!c.style.isClock() || !style.isClock()) {
		return 0, errors.New("is written as " + string(style) + ", but the times before it as " + string(c.style))
	}
	if whole < 0 {
		return float64(whole) - float64(c.base) + fraction, nil
	}
	return float64(whole-c.base) + fraction, nil
}

func (s timeStyle) isClock() bool { return s == styleClock || s == styleMinutes }

// number counts a time that is already a float.
func (c *clock) number(v float64) (float64, error) {
	if math.IsNaN(v) || c.style == styleNumber && c.base == 0 && math.Abs(v) < largeTime {
		return v, nil
	}
	if math.Abs(v) > 9e18 {
		return 0, errors.New("is too large for a time")
	}
	whole, fraction := math.Modf(v)
	return c.count(styleNumber, int64(whole), fraction)
}

var errNotTime = errors.New("is not a time that can be read: use a number, hh:mm:ss.fff, or ISO 8601 as in 2024-01-31T12:00:00.250Z")

// parse reads a cell. A missing time is NaN.
func (c *clock) parse(cell []byte, numbers *numberStyle) (float64, error) {
	if n := digitsAt(cell); n > 6 {
		whole, wholeErr := strconv.ParseInt(string(cell[:n]), 10, 64)
		fraction, isFraction := 0.0, n == len(cell)
		if !isFraction && (cell[n] == '.' || cell[n] == ',') && digitsAt(cell[n+1:]) == len(cell)-n-1 {
			fraction, isFraction = parseFraction(string(cell[n+1:])), true
		}
		if wholeErr == nil && isFraction {
			return c.count(styleNumber, whole, fraction)
		}
	}
	if bytes.IndexByte(cell, ':') < 0 && (len(cell) == 0 || cell[0] != 'P') {
		v, err := numbers.parse(cell)
		if errors.Is(err, errNotNumber) {
			return 0, errNotTime
		} else if err != nil {
			return 0, err
		}
		return c.number(v)
	}
	style, whole, fraction, ok := parseTimeText(string(cell))
	if !ok {
		return 0, errNotTime
	}
	c.longest = max(c.longest, whole)
	return c.count(style, whole, fraction)
}

func parseFraction(digits string) float64 {
	fraction, _ := strconv.ParseFloat("0."+digits+"0", 64) // digits always parse
	return fraction
}

var (
	clockText = regexp.MustCompile(`^(?:(\d{1,6}) days?,? )?(?:(\d{1,6}):)?(\d{1,6}):([0-5]\d|60)(?:[.,](\d+))?(?: ?([AaPp])[Mm])?$`)
	// Unreal writes 2024.05.01-12.00.00:000, and others 12:00:00:000. Two digits there would be a video's frame.
	colonMillis  = regexp.MustCompile(`(\d\d)[.:](\d\d)[.:](\d\d):(\d{3})$`)
	isoDuration  = regexp.MustCompile(`^P(\d{1,6})DT(\d\d?)H(\d\d?)M(\d\d?)(?:\.(\d+))?S()$`)
	stampLayouts = []string{"2006-01-02T15:04:05Z07:00", "2006-01-02T15:04:05", "2006-01-02T15:04:05Z0700", "2006-01-02T15:04:05Z07"}
)

// parseTimeText reads a clock time or a date with a time, into seconds.
func parseTimeText(text string) (style timeStyle, whole int64, fraction float64, ok bool) {
	if len(text) > 4 && text[len(text)-4] == ':' {
		text = colonMillis.ReplaceAllString(text, "$1:$2:$3.$4")
	}
	if len(text) >= 19 && digitsAt(text) == 4 && text[4] != ':' && text[4] != ' ' {
		zoned := strings.ReplaceAll(strings.TrimSuffix(text[11:], "UTC"), " ", "")
		iso := text[:4] + "-" + text[5:7] + "-" + text[8:10] + "T" + zoned
		for _, layout := range stampLayouts {
			if stamp, err := time.Parse(layout, iso); err == nil {
				return styleStamp, stamp.Unix(), float64(stamp.Nanosecond()) / 1e9, true
			}
		}
	}
	found := clockText.FindStringSubmatch(text)
	if found == nil {
		found = isoDuration.FindStringSubmatch(text)
	}
	// "12:30" may be hours and minutes, or minutes and seconds.
	if found == nil || found[2] == "" && found[5] == "" {
		return "", 0, 0, false
	}
	var parts [4]int64 // days, hours, minutes, seconds
	for i := range parts {
		parts[i], _ = strconv.ParseInt("0"+found[i+1], 10, 64) // at most six digits
	}
	switch strings.ToLower(found[6]) {
	case "a":
		parts[1] %= 12
	case "p":
		parts[1] = parts[1]%12 + 12
	}
	if style = styleClock; found[2] == "" {
		style = styleMinutes
	}
	return style, ((parts[0]*24+parts[1])*60+parts[2])*60 + parts[3], parseFraction(found[5]), true
}

// unwrap makes clock times rise across midnight, or minutes across the hour.
func (c *clock) unwrap(samples []Sample) {
	const day, hour = 86400, 3600
	// A shorter fall is disorder or a restart. A stopwatch often restarts after half an hour, but seldom after half a day.
	var period, shortestFall float64
	switch {
	case c.ofDay:
		period, shortestFall = day*c.unit.perSecond, day/2*c.unit.perSecond
	case c.style == styleMinutes && c.longest <= hour:
		period, shortestFall = hour, hour*3/4
	case c.style.isClock() && c.longest <= day:
		period, shortestFall = day, day/2
	default: // a clock that shows more than its period does not wrap
		return
	}
	turns, before := 0.0, samples[0].T
	for i := range samples {
		switch step := samples[i].T - before; {
		case step < -shortestFall:
			turns++
		case step > period*23/24: // a late row from just before the wrap
			turns--
		}
		before = samples[i].T
		samples[i].T += turns * period
	}
}
