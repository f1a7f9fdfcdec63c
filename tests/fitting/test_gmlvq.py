from itertools import pairwise

import numpy as np
import pytest
from scipy.optimize import approx_fprime
from scipy.special import log_softmax

from lvqnet.core.distance import Metric
from lvqnet.fitting import gmlvq
from lvqnet.fitting.calibration import calibrate
from lvqnet.fitting.gmlvq import Model, cost_and_gradients, squared_distances
from lvqnet.fitting.recipes import Recipe, omega_shape
from lvqnet.toolbox.data import Labelled

METRICS = ["diagonal", "matrix", "local"]


def case(metric):
    """Class 2 of the four has no samples and no neuron."""
    random = np.random.default_rng(0)
    P, targets = random.normal(size=(3, 300)), random.choice([1, 3, 4], 300)
    is_empty = np.arange(3) >= np.c_[[2, 0, 1, 3]]
    omega = random.normal(size=omega_shape(metric, 3, 4))
    data = Labelled(P, targets, 4, weights=random.random(300))
    return Model(random.normal(size=(4, 3, 3)), is_empty, omega), data


def blocks(model, data, ends=(0, 300)):
    parts = [data.subset(np.arange(*each)) for each in pairwise(ends)]
    return [block for part in parts for block in gmlvq._in_blocks(part, model)]


@pytest.mark.parametrize("metric", METRICS)
def test_the_cost_is_the_formula_on_the_cores_distances(metric, monkeypatch):
    monkeypatch.setattr(gmlvq, "_BLOCK_ENTRIES", 1)
    (model, data), classes = case(metric), np.array([1, 1, 3, 4, 4, 4])
    squared = Metric(model.omega, np.ones(3)).dist(model.W[~model.is_empty], classes, data.P) ** 2
    own = classes[:, None] == data.targets
    a, b = (squared.min(axis=0, where=side, initial=np.inf) + 1e-6 for side in (own, ~own))
    excess = model.omega - (1 if metric == "diagonal" else np.eye(3))
    expected = data.weights @ np.log(1 + np.exp(4 * (a - b) / (a + b))) + 0.7 * (excess**2).sum()
    cost, _, _ = cost_and_gradients(
        model, blocks(model, data, (0, 100, 300)), Recipe(metric, 1, 4, 0.7)
    )
    assert cost == pytest.approx(expected)
    by_class = squared_distances(model, data)
    assert np.allclose(by_class[3], squared[3:].min(axis=0) + 1e-6)
    assert np.isinf(by_class[1]).all()


@pytest.mark.parametrize("metric", METRICS)
def test_the_gradient_is_the_costs_slope(metric):
    (model, data), recipe = case(metric), Recipe(metric, 1, 4, 0.7)

    def cost(point):
        W, omega = point[:36].reshape(4, 3, 3), point[36:].reshape(model.omega.shape)
        return cost_and_gradients(Model(W, model.is_empty, omega), blocks(model, data), recipe)[0]

    numerical = approx_fprime(np.append(model.W, model.omega), cost, 1e-7)
    _, by_W, by_omega = cost_and_gradients(model, blocks(model, data, (0, 100, 300)), recipe)
    assert np.allclose(np.append(by_W, by_omega), numerical, atol=1e-3)


def test_prototypes_on_one_point_share_its_gradient():
    (model, data), recipe = case("matrix"), Recipe("matrix", 1, 4, 0.7)
    _, by_W, by_omega = cost_and_gradients(model, blocks(model, data), recipe)
    model.W[2, 1], model.is_empty[2, 1] = model.W[2, 0], False
    _, halved, same = cost_and_gradients(model, blocks(model, data), recipe)
    assert np.allclose(halved[2, :2], by_W[2, 0] / 2)
    assert np.allclose(same, by_omega)


def test_prototypes_stay_within_the_samples():
    P = np.random.default_rng(0).exponential(size=(200, 2)).T ** 2
    start = Model(np.array([[[0.5, 2]], [[2, 0.5]]]), np.zeros((2, 1), bool), np.ones(2))
    W = gmlvq.optimise(start, Labelled(P, 1 + (P[0] > P[1]), 2), Recipe("euclidean", 1, 1, 0), 30).W
    assert W[:, 0].diagonal().tolist() == P.min(axis=1).tolist()  # they would go below 0


def drawn_from(costs, temperature, random):
    return (log_softmax(-temperature * costs, axis=0) + random.gumbel(size=costs.shape)).argmax(
        axis=0
    ) + 1


@pytest.mark.parametrize("unit", [1e-9, 1, 1e9])
def test_calibration_finds_the_temperature_that_made_the_data(unit):
    random = np.random.default_rng(0)
    costs = random.random((4, 5000)) * unit
    costs[2] = np.inf
    found, _ = calibrate(costs, drawn_from(costs, 6 / unit, random), np.ones(5000))
    assert found * unit == pytest.approx(6, rel=0.06)


def test_calibration_counts_a_weight_as_so_many_samples():
    random = np.random.default_rng(0)
    costs = random.random((3, 4000))
    targets = np.append(
        *(drawn_from(c, t, random) for c, t in [(costs[:, :2000], 1), (costs[:, 2000:], 20)])
    )
    times = np.repeat([1, 5], 2000)
    repeated = calibrate(costs.repeat(times, axis=1), targets.repeat(times), np.ones(12_000))
    assert calibrate(costs, targets, times * 1.0) == pytest.approx(repeated, rel=0.02)
