package replay

import (
	"slices"

	"github.com/tracereplay/tracereplay/internal/cli"
	"github.com/tracereplay/tracereplay/internal/settings"
	"github.com/tracereplay/tracereplay/internal/sweep"
	"github.com/tracereplay/tracereplay/internal/words"
	"github.com/tracereplay/tracereplay/traces"
)

// noteStarts tells of what the starts of traces do to the results.
func noteStarts(console *cli.Console, study *traces.Study, all []*settings.Setting, speed float64) {
	cold, warmup := false, 0.0
	for _, s := range all {
		cold = cold || s.Number(settings.Warmup) == 0 && s.Text(settings.Predictor) != "hold" && s.Text(settings.Velocity) != "recorded"
		warmup = max(warmup, s.Number(settings.Warmup))
	}
	if moving := startsInMotion(study.Traces, speed); cold && moving > 0 {
		console.Note("%d of %s start in motion, before any velocity is known, so their largest error may be at tick 1; --warmup 0.5 leaves that out",
			moving, words.Count(len(study.Traces), "trace"))
	}
	short := 0
	for _, trace := range study.Traces {
		if trace.Duration() < warmup {
			short++
		}
	}
	if short > 0 {
		console.Note("--warmup %s leaves no ticks of %s", words.Exact(warmup), words.Count(short, "trace"))
	}
}

// noteTimes tells of times that will not do what they seem to say.
func noteTimes(console *cli.Console, study *traces.Study, plan *sweep.Plan) {
	const longestLikely = 5 // seconds; no game's link is slower
	for _, key := range []settings.Key{settings.Delay, settings.Jitter} {
		if slices.ContainsFunc(plan.Networks, func(s *settings.Setting) bool { return s.Number(key) >= longestLikely }) {
			console.Note("--%s reaches %d s or more, since a bare time is in seconds; write milliseconds as 100ms", settings.Of(key).Flag, longestLikely)
		}
	}
	rate := sampleRate(study.Traces[0])
	if slices.ContainsFunc(plan.Settings, func(s *settings.Setting) bool {
		beat := s.Number(settings.Heartbeat)
		return beat > 0 && beat*rate < 0.9
	}) {
		console.Note("packets go out only at samples, so no --heartbeat gives more than the recording's %s a second", words.Rough(rate))
	}
}
