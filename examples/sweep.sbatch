#!/bin/sh
#SBATCH --job-name=tracereplay
#SBATCH --array=0-7
#SBATCH --cpus-per-task=2
#SBATCH --time=01:00:00
#SBATCH --output=tracereplay-%A-%a.log
#
# Runs a sweep file as an array of shards:
#
#   sbatch examples/sweep.sbatch sweep.toml OUT
#
# The array must count from 0. If some shards fail, submit the whole array
# again: those that are complete are skipped.
set -eu
exec replay --config "${1:?give the sweep file}" --out "${2:?give the results folder}" \
	--shard "$SLURM_ARRAY_TASK_ID/$SLURM_ARRAY_TASK_COUNT" --jobs "${SLURM_CPUS_PER_TASK:-1}"
