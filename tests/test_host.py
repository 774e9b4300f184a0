"""Compares examples/host.py with positions that the Go model gave. python_test.go passes them."""

import json
import sys
from pathlib import Path

import numpy as np

sys.dont_write_bytecode = True
sys.path.insert(0, sys.argv[1])
from host import Host  # noqa: E402

forms = set()
for predictor, cases in zip(["dr_fit", "hsm_fit"], json.loads(sys.argv[2]), strict=True):
    host = Host(Path("model.json"), predictor)
    for *numbers, age, x, y, z in cases:
        forms.add(numbers[0] % 5)
        assert np.allclose(host.position(numbers, age), [x, y, z], atol=1e-6), (predictor, numbers, age)
assert {3, 4} <= forms
