package settings

import (
	"math"
	"slices"
	"strings"

	"github.com/tracereplay/tracereplay/internal/words"
	"github.com/tracereplay/tracereplay/thresholds"
)

// A Setting has one value for each key that applies.
type Setting [keyCount]Value

// Text returns a setting's word.
func (s *Setting) Text(key Key) string { return s[key].Text }

// Number returns a setting's number, or 0 when it does not apply.
func (s *Setting) Number(key Key) float64 { return s[key].Number }

// Int is Number for a count.
func (s *Setting) Int(key Key) int { return int(s[key].Number) }

// Rule returns when the setting sends.
func (s *Setting) Rule() thresholds.Rule {
	return thresholds.Rule{
		Metric: thresholds.Metric(s.Text(Metric)), Threshold: s.Number(Threshold), TimeSpaceLimit: s.timeSpaceLimit(),
		Heartbeat: s.Number(Heartbeat), Epsilon: s.Number(Epsilon),
	}
}

func (s *Setting) timeSpaceLimit() float64 {
	switch limit := s[TimeSpace]; {
	case !limit.Set || limit.Text == multiple && limit.Number == 1:
		return s.Number(Threshold)
	case limit.Text == multiple:
		return words.Round(limit.Number*s.Number(Threshold), rangeDigits)
	default:
		return limit.Number
	}
}

// ForRule returns the setting of a predictor of the user's own under a rule.
func ForRule(predictor string, rule thresholds.Rule, warmup float64) *Setting {
	number := func(v float64) Value { return Value{Number: v, Set: true} }
	s := &Setting{
		Predictor: {Text: predictor, Set: true}, Metric: {Text: string(rule.Metric), Set: true},
		Heartbeat: number(rule.Heartbeat), Epsilon: number(rule.Epsilon), Warmup: number(warmup), HeaderBytes: defaults[HeaderBytes][0],
	}
	if rule.Metric != thresholds.None {
		s[Threshold] = number(rule.Threshold)
	}
	if rule.TimeSpaceLimit > 0 && rule.TimeSpaceLimit != rule.Threshold && s.boundsInconsistency() {
		s[TimeSpace] = number(rule.TimeSpaceLimit)
	}
	return s
}

func (s *Setting) boundsInconsistency() bool {
	return s.Text(Metric) == "time-space" || s.Text(Metric) == "combined"
}

// Variant returns the part of the setting that the predictor is built from.
func (s *Setting) Variant() Setting {
	variant := Setting{Predictor: s[Predictor]}
	for _, key := range Sender {
		if Of(key).OfPredictor {
			variant[key] = s[key]
		}
	}
	return variant
}

// Label names the setting, as in "dr2 combined t=2 lookback=4". It leaves out defaults, but for the delay.
func (s *Setting) Label() string {
	var parts []string
	for key, v := range s {
		switch d := Of(Key(key)); {
		case !v.Set:
		case Key(key) <= Metric:
			parts = append(parts, v.Text)
		case Key(key) == Threshold:
			parts = append(parts, "t="+d.Format(v))
		case Key(key) == Delay || !slices.Contains(defaults[key], v):
			parts = append(parts, d.Flag+"="+d.Format(v))
		}
	}
	return strings.Join(parts, " ")
}

// Flags turns a label back into the flags that give it.
func Flags(label string) []string {
	var flags []string
	for i, part := range strings.Fields(label) {
		switch name, value, named := strings.Cut(part, "="); {
		case !named:
			flags = append(flags, "-"+Of(min(Key(i), Metric)).Short, part)
		case name == "t":
			flags = append(flags, "-t", value)
		default:
			flags = append(flags, "--"+name, value)
		}
	}
	return flags
}

// Cell returns what a key's column holds: text or a number. Null is "" and NaN.
func (s *Setting) Cell(key Key) (string, float64) {
	switch d := Of(key); {
	case key == TimeSpace && s.boundsInconsistency():
		return "", s.timeSpaceLimit()
	case !s[key].Set || key == Heartbeat && s.Number(key) == 0:
		return "", math.NaN()
	case d.Kind == Word || d.Kind == Display:
		return d.Format(s[key]), math.NaN()
	}
	return "", s.Number(key)
}
