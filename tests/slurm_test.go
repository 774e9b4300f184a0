package tests

import (
	"os"
	"testing"
)

// This submits jobs, so it runs only where TRACEREPLAY_SLURM says that the cluster is for tests.
func TestAnArrayOnSlurmGivesTheUnshardedRows(t *testing.T) {
	t.Parallel()
	need(t, "a Slurm for tests, as .ci/slurm starts", os.Getenv("TRACEREPLAY_SLURM") != "")
	d := newDesk(t)
	d.run("replay laps.csv -p dr1,hsm-shift -t 1,2 --loss 5% -o whole")
	submit := func() {
		d.run("sbatch --wait --array=0-2 --cpus-per-task=1", repository("examples", "sweep.sbatch"), "whole/sweep.toml", "parts")
	}
	submit()
	kept, _ := os.Stat(d.path("parts/shard-0-of-3/runs.parquet"))
	_ = os.RemoveAll(d.path("parts/shard-1-of-3"))
	submit()
	if again, _ := os.Stat(d.path("parts/shard-0-of-3/runs.parquet")); !os.SameFile(kept, again) {
		t.Error("a shard that was complete was done again")
	}
	d.sameRows("whole", "parts", 3, "runs", "remote", "updates")
}
