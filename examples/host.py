"""A remote host's side of dr-fit and hsm-fit, as a game would write it. See docs/fitted.md."""

import json
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

Vector = NDArray[np.float64]


def unit(vectors: Vector) -> Vector:
    return np.asarray(vectors / np.linalg.norm(vectors, axis=-1, keepdims=True))


class Route:
    """A route, looked up by phase. This short form assumes that no stretch of it is steep."""

    def __init__(self, points: Vector, closed: bool, up: Vector) -> None:
        if closed:
            step, gap = np.linalg.norm(points[[-1, 0], 1:] - points[[-2, -1], 1:], axis=1)
            end = points[-1, 0] + (points[-1, 0] - points[-2, 0]) * gap / step
            points = np.vstack([points, [end, *points[0, 1:]]])
        self.closed, self.times, self.points = closed, points[:, 0], points[:, 1:]
        steps = np.diff(self.points, axis=0)
        self.speed = np.linalg.norm(steps, axis=1).sum() / self.times[-1]
        lefts = unit(np.cross(up, steps))
        first, last = (lefts[-1], lefts[0]) if closed else (lefts[0], lefts[-1])
        sums = np.vstack([first, lefts]) + np.vstack([lefts, last])
        self.lefts = unit(sums) * np.minimum(2 / np.linalg.norm(sums, axis=1, keepdims=True), 2)

    def at(self, phase: float) -> tuple[Vector, Vector]:
        if self.closed:
            phase %= self.times[-1]
        i = np.clip(np.searchsorted(self.times, phase, "right") - 1, 0, len(self.times) - 2)
        share = (phase - self.times[i]) / (self.times[i + 1] - self.times[i])
        point = self.points[i] + share * (self.points[i + 1] - self.points[i])
        return point, self.lefts[i] + np.clip(share, 0, 1) * (self.lefts[i + 1] - self.lefts[i])


class Host:
    def __init__(self, path: Path, predictor: str) -> None:
        """The predictor is "dr_fit" or "hsm_fit"."""
        model = json.loads(path.read_text())
        self.levels = model[predictor]
        self.up: Vector = np.eye(3)["xyz".index(model["up"])]
        self.routes = [Route(np.array(r["points"]), r["closed"], self.up) for r in model["routes"]]

    def position(self, numbers: list[float], age: float) -> Vector:
        """Where an update puts the entity, so many seconds after it was sent."""
        rest, form = divmod(int(numbers[0]), 5)
        route, level = divmod(rest, 12)
        if form < 3:
            p, v, a = np.pad(numbers[1:], (0, 10 - len(numbers))).reshape(3, 3)
            return np.asarray(p + v * age + a * age**2 / 2)

        ages = self.levels[level]["ages_s"]
        k = int(np.clip(np.searchsorted(ages, age) - 1, 0, len(ages) - 2))
        span = ages[k + 1] - ages[k]
        start, change = np.zeros(3), np.zeros(3)  # ahead, left and up
        terms = self.levels[level]["free" if form == 3 else "on_route"]["terms"]
        for number, term in zip(numbers[5:], terms, strict=True):
            start[term["axis"]] += number * term["curve"][k]
            change[term["axis"]] += number * (term["curve"][k + 1] - term["curve"][k])

        p, spans = np.array(numbers[1:4]), (age - ages[k]) / span
        if form == 3:
            east = np.roll(self.up, 1)
            ahead = np.cos(numbers[4]) * east + np.sin(numbers[4]) * np.cross(self.up, east)
            return np.asarray(p + (start + spans * change) @ np.array([ahead, np.cross(self.up, ahead), self.up]))

        way = self.routes[route]
        origin, left = way.at(numbers[4])
        offset = (p - origin) @ left / max(float(left @ left), 1)

        def along(spans: float) -> Vector:
            lead, aside, rise = start + spans * change
            centre, side = way.at(numbers[4] + ages[k] + spans * span + lead / way.speed)
            return np.asarray(p - origin - offset * left + centre + (offset + aside) * side + rise * self.up)

        whole, s = divmod(spans, 1) if spans > 1 else (0, spans)
        first, middle, last = along(whole), along(whole + 0.5), along(whole + 1)
        return np.asarray(first + s * (last - first) + 4 * s * (1 - s) * (middle - (first + last) / 2))
