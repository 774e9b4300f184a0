package sweep

import (
	"github.com/tracereplay/tracereplay/internal/results"
	"github.com/tracereplay/tracereplay/internal/settings"
)

// A Tally sums up a sweep as it is written, in memory that does not grow with the runs.
type Tally struct {
	// Packets and Inconsistency are by setting.
	Packets       []int
	Inconsistency []float64
	// Combined counts packets sent for a bound, where the time-space limit equals the threshold.
	Combined, CombinedByTimeSpace int
	// Shifted counts all packets of hsm-shift.
	Shifted, Fallbacks int
}

func (t *Tally) add(run *results.Run, s *settings.Setting) {
	t.Packets[run.SettingID] += run.Packets
	t.Inconsistency[run.SettingID] += run.Inconsistency
	if s.Text(settings.Metric) == "combined" && s.Rule().TimeSpaceLimit == s.Number(settings.Threshold) {
		t.Combined, t.CombinedByTimeSpace = t.Combined+run.Spatial+run.TimeSpace, t.CombinedByTimeSpace+run.TimeSpace
	}
	if s.Text(settings.Predictor) == "hsm-shift" {
		t.Shifted, t.Fallbacks = t.Shifted+run.Packets, t.Fallbacks+run.Fallback
	}
}
