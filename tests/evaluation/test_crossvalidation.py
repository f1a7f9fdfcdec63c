from pathlib import Path

import numpy as np
import pytest
from support import ROOT, blobs, with_settings

from lvqnet import (
    Network,
    crossvalidate,
    evaluate,
    fitlvq,
    ind2vec,
    iris_dataset,
    lvqnet,
    newlvq,
    rand,
    read_table,
    rng,
    train,
)


def quick(neurons=6, *rule, epochs=2, **mode):
    return with_settings(lvqnet(neurons, *rule, **mode), epochs=epochs)


def memorise(P, T):
    return Network(P.T, T)


def noise(Q=100):
    return np.random.default_rng(0).normal(size=(5, Q)), ind2vec(1 + np.arange(Q) % 2)


@pytest.mark.parametrize("as_matlab", [False, True])
def test_each_fold_learns_its_own_start_and_scaling(as_matlab):
    P, T = iris_dataset()
    net = quick(as_matlab=as_matlab, epochs=10)
    net.processFcn = "mapstd"
    report = crossvalidate(net, P, T, folds=3, rng=4)
    assert not net.configured
    for fold in range(3):
        held = report.folds == fold
        assert T[:, held].sum(axis=1).min() == 16
        outputs = train(net, P[:, ~held], T[:, ~held], rng=4).classify(P[:, held])
        assert np.array_equal(report.outputs[held], outputs)
        assert report.fold_accuracies[fold] == np.mean(outputs == report.targets[held])
    already_trained = train(net, P, T)
    again = crossvalidate(already_trained, P, T, folds=3, rng=4)
    assert np.array_equal(again.outputs, report.outputs)


def test_copies_are_not_held_out_from_each_other():
    P, T = noise()
    report = crossvalidate(memorise, np.tile(P, 3), np.tile(T, 3))
    assert report.accuracy < 0.65
    assert report.copies == 200 and "copies" in str(report)
    assert "copies" not in str(crossvalidate(memorise, P, T))


def test_a_seed_covers_what_a_function_draws_and_leaves_the_shared_stream():
    draws = []

    def two_stages(P, T):
        draws.append(rand())
        net = train(quick(), P, T)
        net.learnFcn = "learnlv2"
        return train(net, P, T)

    first = crossvalidate(two_stages, *blobs(), folds=2, rng=1)
    assert rand() == pytest.approx(0.8147, abs=1e-4)  # a fresh stream's first number
    second = crossvalidate(two_stages, *blobs(), folds=2, rng=1)
    assert draws[:2] == draws[2:] and np.array_equal(first.outputs, second.outputs)


def test_without_a_seed_the_folds_follow_the_shared_stream():
    first, second = (crossvalidate(memorise, *noise()).folds for _ in range(2))
    rng("default")
    assert np.array_equal(crossvalidate(memorise, *noise()).folds, first)
    assert not np.array_equal(first, second)


@pytest.mark.parametrize("model", [quick(), fitlvq, newlvq([[0, 1]] * 2, 4, [0.25] * 4)])
def test_a_class_may_be_absent_from_a_folds_training(model):
    P, T = blobs(Q=30, spread=0.01)
    P, T = np.c_[P, [9, 9]], ind2vec([*T.argmax(axis=0) + 1, 4])
    assert crossvalidate(model, P, T, folds=2).recall.tolist() == [1, 1, 1, 0]


def test_failed_training_is_counted():
    report = crossvalidate(quick(5, 0.5, epochs=20), *blobs(S2=5, spread=100), folds=2)
    assert "Training diverged in 2 of 2 folds" in str(report)
    report = crossvalidate(quick(6, 0), *noise(), folds=2)
    assert (report.unimproved, report.diverged) == (2, 0)
    assert crossvalidate(quick(), *blobs(spread=0.01)).unimproved == 0  # nothing to improve


MODELS = {
    "classic": lambda P, T: train(quick(20, epochs=100), P, T),
    "fitlvq": fitlvq,
}


def overlapping(Q, seed):
    classes = np.arange(Q) % 3
    P = 2 * np.eye(3)[:, classes] + np.random.default_rng(seed).normal(size=(3, Q))
    return P, classes + 1


@pytest.mark.filterwarnings("ignore::UserWarning")  # of the class with one sample
@pytest.mark.parametrize("seed", range(5))
@pytest.mark.parametrize("model", MODELS)
def test_one_changed_label_moves_held_out_accuracy_little(model, seed):
    (P, classes), (new_P, new_classes) = overlapping(150, seed), overlapping(3000, 99)

    def accuracy_with(label):
        T = ind2vec(np.where(np.arange(150) == 3 * seed, label, classes), 4)
        return evaluate(MODELS[model](P, T), new_P, ind2vec(new_classes, 4)).accuracy

    clean, wrong, misspelt = map(accuracy_with, [1, 2, 4])
    assert [wrong, misspelt] == pytest.approx([clean] * 2, abs=0.04)


@pytest.mark.parametrize("seed", range(5))
@pytest.mark.parametrize("model", MODELS)
def test_repeating_every_row_moves_held_out_accuracy_little(model, seed):
    P, classes = overlapping(150, seed)
    once, repeated = (
        crossvalidate(MODELS[model], np.tile(P, n), np.tile(ind2vec(classes), n), folds=3, rng=seed)
        for n in (1, 2 + seed)
    )
    assert repeated.accuracy == pytest.approx(once.accuracy, abs=0.05)


@pytest.mark.parametrize("model", [quick(20), fitlvq])
def test_one_label_on_the_commonest_row_changes_little(model):
    random = np.random.default_rng(0)
    P = (random.random((10, 400)) < 0.05).astype(float)
    classes = 1 + P[:3].any(axis=0)
    clean = crossvalidate(model, P, ind2vec(classes), folds=2, rng=0).ungrouped_accuracy
    classes[P.any(axis=0).argmin()] = 3
    report = crossvalidate(model, P, ind2vec(classes), folds=2, rng=0)
    assert report.ungrouped_accuracy > clean - 0.03


def test_bad_arguments():
    P, T = blobs(Q=9)
    by_position = quick()
    by_position.divideFcn = "divideind"
    for model, folds, message in [
        (quick(), 1, "folds must be at least 2"),
        (quick(), 10, "10 folds need at least as many samples, got 9"),
        ("learnlv1", 2, "model must be a network, or a function"),
        (lambda P, T: None, 2, "must return a trained network, got None"),
        (fitlvq(P, T, metric="euclidean"), 2, r"crossvalidate\(fitlvq"),
        (by_position, 2, "divideind"),
    ]:
        with pytest.raises((TypeError, ValueError), match=message):
            crossvalidate(model, P, T, folds=folds)


@pytest.mark.filterwarnings("ignore::UserWarning")  # the notes on what was read
@pytest.mark.parametrize("name", ["survey_x3", "yesno_oversampled"])
def test_copied_rows_with_random_labels_score_about_chance(name):
    report = crossvalidate(fitlvq, read_table(ROOT / f"tests/data/cases/{name}.csv"), rng=0)
    assert report.accuracy < 0.65 and report.ungrouped_accuracy > 0.75
    assert f"different folds: {report.ungrouped_accuracy:.1%}" in str(report)


def one_input_of_categories(count, Q=300):
    values = np.arange(Q) % count
    return np.eye(count)[:, values], ind2vec(1 + values % 2)


def test_natural_repeats_get_both_figures():
    report = crossvalidate(memorise, *one_input_of_categories(15), rng=0)
    assert report.accuracy <= 0.6 and report.ungrouped_accuracy == 1


def test_with_fewer_distinct_rows_than_folds_the_folds_are_ordinary():
    report = crossvalidate(memorise, *one_input_of_categories(4), rng=0)
    assert report.accuracy == report.ungrouped_accuracy == 1
    assert "fewer distinct rows than folds" in str(report)


@pytest.mark.parametrize("copies", [5, 6])
def test_ordinary_folds_are_measured_past_five_percent_and_shown_if_they_differ(copies):
    P, T = blobs(Q=100 - copies, spread=0.01)
    report = crossvalidate(memorise, np.c_[P, P[:, :copies]], np.c_[T, T[:, :copies]])
    assert report.ungrouped_accuracy == (1 if copies > 5 else None)
    assert (report.folds[:copies] == report.folds[-copies:]).all()
    assert "different folds" not in str(report)


@pytest.mark.filterwarnings("ignore::UserWarning")  # the notes on what was read
def test_a_trained_network_lends_its_settings_and_not_its_coding():
    def table(colours):
        rows = (f"{q % 7},{colours[q % 2]},{'ab'[q % 2]}{colours[0]}\n" for q in range(60))
        Path("table.csv").write_text("n,colour,kind\n" + "".join(rows))
        return read_table("table.csv")

    net = quick(2)
    net.processFcn = "mapstd"
    trained, other = train(net, table(["red", "blue"])), table(["pink", "grey"])
    assert crossvalidate(trained, other, rng=0).accuracy == 1


def test_divergence_in_matlabs_mode_is_counted_too():
    net = quick(5, 0.5, epochs=20, as_matlab=True)
    assert crossvalidate(net, *blobs(S2=5, spread=100), folds=2).diverged == 2
