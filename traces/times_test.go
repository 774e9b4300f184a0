package traces

import (
	"fmt"
	"strings"
	"testing"
)

func TestTimes(t *testing.T) {
	for _, c := range []struct{ header, cells, want, note string }{
		{"TimestampMS", "100 120", "0 0.02", ""},
		{"t (hr)", "0 0.5", "0 1800", ""},
		{"t (beats)", "0 0.5", "0 0.5", "no known unit"},
		{"t", "0 16 33", "0 16 33", "add --time-unit ms"},
		{"t", "1700000000.25 1700000000.5", "0 0.25", ""},
		{"t", "1700000000000 1700000000020", "0 0.02", ""},
		{"t", "1700000000000000 1700000000020000", "0 0.02", ""},
		{"t", "1403636579758555393 1403636579763555394 1403636579763555395", "0 0.005000001 0.005000002", ""},
		{"t", "638400000000000000 638400000000200000", "0 0.02", ""},
		{"t", "133500000000000000 133500000000200000", "0 0.02", ""},
		{"t", "235959.0 235959.5 000000.0 000000.5", "0 0.5 1 1.5", "read as hhmmss"},
		{"t", "20240531235958 20240531235959 20240601000000", "0 1 2", "read as hhmmss"},
		{"t", "57 57.5 58 150", "0 0.5 1 93", "1 pause"},
		{"t", "58 58.5 59 59.5 100 160", "0 0.5 1 1.5 42 102", "2 pauses"},
		{"t", "12:00:59:750 12:01:00:000", "0 0.25", ""},
		{"t", "2024.05.01-12.00.59:750 2024.05.01-12.01.00:000", "0 0.25", ""},
		{"t", "P0DT0H0M59.75S P0DT0H1M0S", "0 0.25", ""},
		{"t", "2024-03-31T01:59:59.5+01:00 2024-03-31T03:00:00+02:00", "0 0.5", ""},
		{"t", "23:59:59.5 00:00:00.25", "0 0.75", ""},
		{"t", "11:59:59PM 12:00:00AM", "0 1", ""},
		{"t", "59:59.5 00:00.5", "0 1", ""},
		{"t", "59:59.5 1:00:00.5", "0 1", ""},
		{"t", "23:59:58 00:00:00 23:59:59 00:00:01", "0 1 2 3", "sorted by time"},
		{"t", "20:00:00 04:00:00", "0 28800", ""},                // a long pause across midnight
		{"t", "23:00:00 00:00:00 08:00:00", "0 3600 32400", ""},  // and after it
		{"t", "01:00:00 21:00:00", "0 72000", ""},                // and within a day
		{"t", "0:00:00 23:30:00 47:30:00", "0 84600 171000", ""}, // a stopwatch does not wrap
	} {
		t.Run(c.cells, func(t *testing.T) {
			study, err := loadText(t, Options{}, c.header+",x,y\n"+strings.ReplaceAll(c.cells, " ", ",1,2\n")+",1,2\n")
			reading{note: c.note}.check(t, study, err)
			var got []string
			for _, s := range study.Traces[0].Samples {
				got = append(got, fmt.Sprint(s.T))
			}
			if strings.Join(got, " ") != c.want {
				t.Errorf("got %v, want %s", got, c.want)
			}
		})
	}
}

func TestTimeUnits(t *testing.T) {
	every20 := func(header, labels string, start int) string {
		return table(header, 12, func(i int) string { return fmt.Sprintf("%s%d,1,2,3", labels, start+20*i) })
	}
	const cleaned = "participant,attempt,t,x,y,z"
	checkReadings(t, []reading{
		{name: "probably milliseconds", content: every20("time,x,y,z", "", 0), fails: "20 s apart; add --time-unit ms"},
		{name: "cleaned traces read back however slow", content: every20(cleaned, "a,1,", 0), note: "add --time-unit ms"},
		{name: "cleaned traces start at 0", content: every20(cleaned, "a,1,", 7), fails: "add --time-unit ms"},
		{name: "given", content: "t,x,y,z\n0,1.5,2,3\n500,2.5,4,3\n", options: Options{TimeUnit: "ms"}, want: walk},
		{name: "the header wins", content: "t_s" + walkCSV[1:], options: Options{TimeUnit: "ms"}, want: walk, note: "does not apply"},
		{name: "frames", content: "frame,x,y,z\n10,1.5,2,3\n15,2.5,4,3\n", options: Options{FPS: 10}, want: walk},
		{name: "frames without a rate", content: "frame,x,y\n1,1,2\n", fails: "--fps"},
		{name: "a rate in a comment", content: "# framerate: 2 fps\nframe,x,y,z\n0,1.5,2,3\n1,2.5,4,3\n", want: walk, note: "2 frames per second"},
		{name: "rows at a rate", content: "x,y,z\n1.5,2,3\n2.5,4,3\n", options: Options{FPS: 2}, want: walk},
		{name: "day or month first", content: "t,x,y\n01/02/2024 12:00:00,1,2\n", fails: "ISO 8601"},
		{name: "two styles", content: "t,x,y\n12:00:00,1,2\n5,1,2\n", fails: "line 3"},
	})
}
