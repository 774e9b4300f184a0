"""dr1 under the combined metric, as one would write it with polars and numba, on every core.

Usage: sweep.py LOAD.csv N OUT.parquet, for the thresholds 0.1, 0.2, ... N/10. bench/speed times it.
"""

import math
import sys

import numpy as np
import polars as pl
from numba import njit, prange
from numpy.typing import NDArray


@njit(parallel=True, cache=True)
def count_packets(
    rows: NDArray[np.float64], edges: NDArray[np.int64], limits: NDArray[np.float64]
) -> NDArray[np.int64]:
    counts = np.zeros((len(edges) - 1, len(limits)), np.int64)
    for trace in prange(len(edges) - 1):
        for k in range(len(limits)):
            t0, x0, y0, z0 = rows[edges[trace]]
            packets, vx, vy, vz, error, omega = 1, 0.0, 0.0, 0.0, 0.0, 0.0
            for i in range(edges[trace] + 1, edges[trace + 1]):
                t, x, y, z = rows[i, 0], rows[i, 1], rows[i, 2], rows[i, 3]
                dt, age = t - rows[i - 1, 0], t - t0
                miss = math.sqrt((x0 + vx * age - x) ** 2 + (y0 + vy * age - y) ** 2 + (z0 + vz * age - z) ** 2)
                error, omega = miss, omega + (error + miss) * (dt / 2)
                if error > limits[k] or omega > limits[k]:
                    vx, vy, vz = (x - rows[i - 1, 1]) / dt, (y - rows[i - 1, 2]) / dt, (z - rows[i - 1, 3]) / dt
                    packets, t0, x0, y0, z0, error, omega = packets + 1, t, x, y, z, 0.0, 0.0
            counts[trace, k] = packets
    return counts


def main(load: str, tenths: str, out: str) -> None:
    rows = pl.read_csv(load).select(pl.col("t", "x", "y", "z").cast(pl.Float64)).to_numpy(order="c")
    edges = np.append(np.flatnonzero(rows[:, 0] == 0), len(rows))
    thresholds = np.arange(1, int(tenths) + 1) / 10
    counts = count_packets(rows, edges, thresholds * (1 + 1e-6))
    pl.DataFrame({"threshold": np.tile(thresholds, len(counts)), "packets": counts.ravel()}).write_parquet(out)
    print("packets", counts.sum())


if __name__ == "__main__":
    main(*sys.argv[1:])
