package traces

import (
	"regexp"
	"slices"
	"strings"
	"unicode"
)

// A heading is a column's name, taken apart.
type heading struct {
	text  string
	words []string // in lower case, without the unit
	unit  string
}

var statedUnit = regexp.MustCompile(`^(.+?)\s*(?:\(([^()]*)\)|\[([^\[\]]*)\]|/\s*(\pL{1,3}))$`)

func parseHeading(text string) heading {
	h := heading{text: strings.TrimSpace(text)}
	name := h.text
	if found := statedUnit.FindStringSubmatch(name); found != nil && !isAxis(strings.ToLower(found[2]+found[3]+found[4])) {
		name, h.unit = found[1], strings.TrimSpace(found[2]+found[3]+found[4])
	}
	h.words = splitWords(name)
	if last := len(h.words) - 1; h.unit == "" && last > 0 && isUnit(h.words[last]) {
		h.words, h.unit = h.words[:last], h.words[last]
	}
	if len(h.words) == 1 {
		if found := gluedWords.FindStringSubmatch(h.words[0]); found != nil {
			h.words = slices.DeleteFunc(found[1:], func(word string) bool { return word == "" })
		} else if found := gluedUnit.FindStringSubmatch(h.words[0]); found != nil {
			h.words, h.unit = found[1:2], found[2]
		}
	}
	return h
}

// Names such as posx, XPOS and timems have no case or mark to split at.
var (
	gluedWords = regexp.MustCompile(`^(?:(p|t|v|a|pos|position|loc|location|coord|world|vel|velocity|acc|accel|acceleration)([xyz])|([xyz])(pos|position|coord|vel|acc))$`)
	gluedUnit  = regexp.MustCompile(`^(time|timestamp)(ms|us|ns)$`)
)

// splitWords splits at punctuation and where a capital follows a small letter.
func splitWords(name string) []string {
	var spaced strings.Builder
	before := ' '
	for _, r := range name {
		if unicode.IsUpper(r) && (unicode.IsLower(before) || unicode.IsDigit(before)) {
			spaced.WriteByte(' ')
		}
		spaced.WriteRune(unicode.ToLower(r))
		before = r
	}
	return strings.FieldsFunc(spaced.String(), func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) })
}

func isAxis(word string) bool { return word == "x" || word == "y" || word == "z" }

func isUnit(word string) bool {
	_, isTime := timeUnitNamed(word)
	return isTime && len(word) > 1 || word == "s" || word == "deg" || isRadians(word) || lengthUnit(word) != ""
}

func isRadians(word string) bool {
	return strings.EqualFold(word, "rad") || strings.EqualFold(word, "radians")
}

// lengthUnit returns the usual spelling of a unit of length, or "".
func lengthUnit(word string) string {
	switch word = strings.ToLower(word); word {
	case "m", "meter", "meters", "metre", "metres":
		return "m"
	case "ft", "feet":
		return "ft"
	case "mm", "cm", "km", "px":
		return word
	}
	return ""
}

// usualNames lists each role's names, with their words run together. A name
// in an earlier list beats one in a later list; two in one list are a tie.
var usualNames = map[role][]string{
	roleTime: {
		"t time timestamp",
		"elapsed elapsedtime timeelapsed datetime ts stamp seconds secs millis milliseconds micros microseconds nanos nanoseconds " +
			"gametime simtime simulationtime sessiontime unixtime unixtimestamp epoch epochtime utc utctime timeutc timestamputc gpstime clock",
		"ms sec",
	},
	roleFrame: {"frame framenumber frameno frameid frameindex framecount", "tick step timestep"},
	roleLat:   {"lat latitude", "gpslat gpslatitude positionlat poslat locationlat locationlatitude positionlatitude coordslatitude"},
	roleLon: {
		"lon lng long longitude",
		"gpslon gpslng gpslong gpslongitude positionlon positionlong positionlng poslon locationlon locationlng locationlongitude positionlongitude coordslongitude",
	},
	roleAlt: {"alt altitude ele elevation", "gpsalt gpsaltitude gpselevation positionalt posalt locationalt locationaltitude positionaltitude coordsaltitude"},
	roleParticipant: {
		"participant",
		"participantid ppid player playerid playername subject subjectid user userid driver driverid person personid pedestrian pedid " +
			"entity entityid agent agentid vehicleid objectid",
		"id",
	},
	roleAttempt: {
		"attempt",
		"attemptid lap lapnumber lapno lapnum lapid lapindex trial trialnumber trialno trialnum trialid run runnumber runid",
		"route trackid episode",
	},
	roleTrace: {"traceid"},
}

// rank returns how usual the heading is as a name for the role: 0 is most, and -1 not at all.
func (h heading) rank(r role) int {
	joined := strings.Join(h.words, "")
	return slices.IndexFunc(usualNames[r], func(names string) bool { return slices.Contains(strings.Fields(names), joined) })
}

// A quantity is something with three axes, and the words that name it.
type quantity struct {
	name  string
	axes  [3]role
	words []string
}

var (
	position     = quantity{"position", [3]role{roleX, roleY, roleZ}, strings.Fields("p t pos position loc location coord coords coordinate coordinates world translation")}
	velocity     = quantity{"velocity", [3]role{roleVX, roleVY, roleVZ}, strings.Fields("v vel velocity")}
	acceleration = quantity{"acceleration", [3]role{roleAX, roleAY, roleAZ}, strings.Fields("a acc accel acceleration")}

	// Words for other things that have axes, and are never taken unasked.
	otherVectors = strings.Fields("angular ang rot rotation quat quaternion q euler orientation forward up right dir direction normal scale " +
		"gyro gyroscope mag magnetometer accelerometer gravity g gaze force torque speed input size model")
)

// axis returns the heading's axis (0 to 2) and its other words, if it has exactly one axis.
func (h heading) axis() (axis int, stem []string, ok bool) {
	stem = slices.DeleteFunc(slices.Clone(h.words), isAxis)
	if len(stem) != len(h.words)-1 {
		return 0, nil, false
	}
	return int(h.words[slices.IndexFunc(h.words, isAxis)][0] - 'x'), stem, true
}

// rank returns how surely the words of a name, less its axis, mean the quantity: 0 is most, and -1 not at all.
func (q quantity) rank(stem []string) int {
	own, foreign := 0, false
	for _, word := range stem {
		switch {
		case slices.Contains(q.words, word):
			own++
		case slices.Contains(otherVectors, word), slices.Contains(velocity.words[1:], word), slices.Contains(acceleration.words[1:], word):
			foreign = true
		case len(stem) == 1 && (word == "v" || word == "a"):
			foreign = true
		}
	}
	isPosition := q.name == position.name
	switch {
	case own == len(stem) && (own > 0 || isPosition):
		return 0
	case own > 0 && (!foreign || isPosition && slices.Contains(q.words[2:], stem[len(stem)-1])):
		return 1
	case isPosition && !foreign:
		return 2
	}
	return -1
}
