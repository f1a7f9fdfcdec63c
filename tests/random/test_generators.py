"""The generators, against numbers from real MATLAB and against their recipes."""

import hashlib
import json
import math
from decimal import Context, Decimal

import numpy as np
import pytest
from support import ROOT

from lvqnet.matlab import crossvalind, rand, randi, randn, randperm, rng
from lvqnet.random.generators import (
    GENERATORS,
    exact_log,
    seeded,
    twister_ziggurat,
    version5_widths,
)

LONG_RUNS = ROOT.parent / "shared" / "random" / "vectors.json"
KEYWORDS = {"v4": "seed", "v5uniform": "state", "v5normal": "state", "twister_legacy": "twister"}
CALLS = {
    "rand": lambda count: rand(1, count)[0],
    "randn": lambda count: randn(count, 1)[:, 0],
    "randi": lambda count, *ends: randi(ends, 1, count)[0],
    "randperm": lambda count, n: randperm(n) + 1,
    "randpermk": lambda count, n, k: randperm(n, k) + 1,
    "crossvalind": lambda count, n, K: crossvalind("Kfold", n, K),
}


def cases_in(path):
    return json.loads(path.read_text(encoding="utf-8"))["cases"]


def as_printed(values, digits):
    if digits.startswith("exact"):
        return list(values)
    count, kind = digits.split()
    return [float(f"{x:.{count}{'f' if kind == 'decimals' else 'g'}}") for x in values]


def check_steps(case):
    for step in case["steps"]:
        count = step.get("discard") or step.get("count") or len(step["values"])
        ours = CALLS[step["op"]](count, *step.get("args", []))
        if "values" in step:
            ours = ours[step.get("at", slice(None))].tolist()
            assert as_printed(ours, case["digits"]) == step["values"], case["id"]
        if "draws" in step:
            assert rand() == seeded(case["seed"]).random(step["draws"] + 1)[-1], case["id"]


def check(case):
    generator = case["generator"]
    if generator in GENERATORS:
        rng(case["seed"], generator)
        check_steps(case)
    if generator in KEYWORDS:
        (randn if case["steps"][0]["op"] == "randn" else rand)(KEYWORDS[generator], case["seed"])
        check_steps(case)


@pytest.mark.parametrize(
    "case", cases_in(ROOT / "matlab_reference" / "random_numbers.json"), ids=lambda case: case["id"]
)
def test_numbers_from_matlab(case):
    check(case)


@pytest.mark.skipif(not LONG_RUNS.exists(), reason="see matlab_reference/README.md")
def test_long_runs_from_matlab():
    for case in cases_in(LONG_RUNS):
        check(case)


def test_the_ziggurats_keep_every_bit():
    """The checksums are of lvqnet 0.3.0's stored tables, which gave MATLAB's long runs exactly."""
    tables = twister_ziggurat()[0].tolist(), version5_widths()
    checksums = [hashlib.sha256(repr(widths).encode()).hexdigest()[:16] for widths in tables]
    assert checksums == ["bbcd493cbf8b9e84", "ba866211a936092b"]


@pytest.mark.parametrize("generator", GENERATORS)
def test_cutting_the_calls_differently_changes_nothing(generator):
    whole, parts = seeded(3, generator), seeded(3, generator)
    sizes = [0, 1, 2, 3, 5, 1, 1, 64] * 300
    for method in ["random"] + ["normal"] * (generator != "v5uniform") + ["random"]:
        pieces = [getattr(parts, method)(size) for size in sizes]
        assert np.array_equal(np.concatenate(pieces), getattr(whole, method)(sum(sizes)))


def test_normal_numbers_one_at_a_time_through_a_tail():
    rng(0)
    together, following = randn(1, 5000)[0], rand()
    assert np.abs(together).max() > twister_ziggurat()[0][255]
    rng(0)
    assert [randn() for _ in together] == together.tolist()
    assert rand() == following


@pytest.mark.parametrize("generator", ["twister", "v4", "v5normal"])
def test_normal_numbers_have_normal_tails(generator):
    values = np.abs(seeded(11, generator).normal(100_000))
    for edge in [0.2, 1, 2, 2.8, 3.7]:
        expected = len(values) * math.erfc(edge / math.sqrt(2))
        assert abs((values > edge).sum() - expected) < 4 * math.sqrt(expected)


def test_logarithms_are_correctly_rounded():
    x = np.append(np.random.default_rng(0).random(5000), [1, 1 - 2**-53, 2**-60])
    assert exact_log(x).tolist() == [
        float(Decimal(value).ln(Context(prec=60))) for value in x.tolist()
    ]


def test_version_4s_highest_seeds_stay_below_the_modulus():
    assert 0 < seeded(2**32 - 1, "v4").random(1)[0] < 1


def test_every_way_of_picking_gives_different_positions():
    for n in range(14):
        for k in range(n + 1):
            picked = randperm(n, k).tolist()
            assert len(set(picked) & set(range(n))) == len(picked) == k
    assert randperm(10**12, 2).max() > 10**9
