"""The toolbox's functions and a network's properties, as scripts use them."""

import json
from pathlib import Path

import numpy as np
import pytest
import scipy.io
from octave_support import TEN_POINTS, fails, needs_gnuplot, needs_octave, passes, run
from support import MATLAB_NETS, ROOT, needs_matlab_nets

import lvqnet.matlab as m
from lvqnet.octave import functions

pytestmark = needs_octave


@needs_gnuplot
def test_the_examples():
    result = run("--example", ROOT / "examples" / "ten_points.m")
    assert result.returncode == 0, result.stderr
    assert "perf = 0.048889" in result.stdout and "1 1 1 2 2 2 2 1 1 1" in result.stdout
    assert Path("ten_points_figure_1.png").exists()


def test_every_name_exists_and_properties_work_as_in_matlab():
    names = ", ".join(map(repr, functions.names()))
    result = passes(
        TEN_POINTS
        + f"assert(all(cellfun(@exist, {{{names}}})));"
        + """
assert(issparse(T) && isequal(full(T), [C == 1; C == 2]));
other = net;
net.IW {1,1} = [0 0; 1 1; 2 2; 3 3];
net.IW{1}(2, :) = [5 6];
net.iw{1}(end, 1) = 9;
assert(net.IW{1, 1}, [0 0; 5 6; 2 2; 9 3]);
assert(net.IW{1}(end, :), [9 3]);
assert(other.IW{1}, zeros(4, 2));
other.IW = net.IW;
other.trainParam.epochs = 1;
assert(other.IW, {net.IW{1}; []});
assert(net.LW, {[], []; [1 1 0 0; 0 0 1 1], []});
other.LW{2, 1} = ind2vec([1 2 1 2]);
copy = net;
copy.LW = other.LW;
assert(copy.LW, other.LW);
copy.trainParam.mc = 0.9;
assert(copy.trainParam.mc, 0.9);
[~, ps] = mapminmax([0 1]);
ps.ymin = 0;
assert(mapminmax([1 2 5], ps), [0 0.25 1]);
assert(other.LW{2}, [1 0 1 0; 0 1 0 1]);
net.inputWeights{1}.learnFcn = 'learnlv2';
net.inputWeights{1, 1}.learnParam.window = 0.5;
assert(net.inputWeights{1}.learnParam, struct('lr', 0.01, 'window', 0.5));
assert(net.inputs(1){1}.size, 2);
settings = net.trainParam;
settings.epochs = 3;
net.trainParam = settings;
net.trainParam.show = NaN;
net.trainParam.showWindow = false;
net.name = 'mine';
net.plotFcns = {'plotperform'};
assert([net.trainParam.epochs, net.layers{1}.size, net.outputs{2}.size, net.numInputs], [3 4 2 1]);
net.classNames = {'café', '猫'};
assert(net.classNames{2}, '猫');

nets{2} = net;
s.net = net;
s.net.trainParam.epochs = 7;
nets{2}.trainParam.epochs = 8;
assert([net.trainParam.epochs, s.net.trainParam.epochs, nets{2}.trainParam.epochs], [3 7 8]);
assert(nets{2}(P), round(sim(s.net, P)));
assert(net([0; 0]), [1; 0]);
assert(class(net), 'network');
assert(minmax(uint8([255 240 255 255 255 255 244 127 9])), [9 255]);
assert(newlvq(P, 2).LW{2}, [1 0; 0 1]);
assert(newlvq(P, 2, [], [], 'learnlv2').learnFcn, 'learnlv2');
assert(sim(Network([0; 4], eye(2)), 3), [0; 1]);

net = lvqnet(4, 0.1);
net.divideFcn = 'divideind';
net.divideParam.trainInd = 1:8;
net.divideParam.testInd = [9 10];
net.trainParam.epochs = 5;
assert(net.divideParam.testInd, [9 10]);
[net, tr, Y, E, Pf, Af] = train(net, single(P), T);
assert({tr.testInd, tr.trainInd, tr.epoch(1), Y, E}, {[9 10], 1:8, 0, net(P), T - Y});
assert(tr.perf(end), perform(net, T .* tr.trainMask{1}, Y));
[~, ~, ~, E2, perf] = sim(net, P, [], [], T);
assert({E2, perf}, {E, mse(E)});

assert(mse(net, C, Y), mean((C - Y)(:) .^ 2));
other.performFcn = 'mae';
assert(perform(other, T, Y / 2), full(mean(abs(T - Y / 2)(:))));
assert(sim(net, P, 'useGPU', 'no'), Y);
assert({sim(net, {P}), net({P(:, 1), P(:, 2)})}, {{Y}, {Y(:, 1), Y(:, 2)}});
stepwise = adapt(adapt(net, P(:, 1), T(:, 1)), P(:, 2), T(:, 2));
assert(adapt(net, num2cell(P(:, 1:2), 1), num2cell(T(:, 1:2), 1)).IW, stepwise.IW);
[counts, order] = confusionmat([3 3 7], [3 7 7]);
assert({counts, order}, {[1 1; 0 1], [3; 7]});
[~, order] = confusionmat({'b', 'a'}, {'b', 'b'});
assert(order, {'b'; 'a'});
[c, ~, ind] = confusion(ind2vec([1 1 2]), ind2vec([1 2 2]));
assert({c, ind{1, 2}, ind{2, 2}}, {1 / 3, 2, 3});
assert(size(crossvalind('Kfold', 6, 3)), [6 1]);
[kept, held] = crossvalind('HoldOut', 10, 0.3);
assert(islogical(held) && isequal(kept, ~held));
[a, b, c] = dividerand(10);
assert(sort([a b c]), 1:10);
assert(explain(Network([0; 4], eye(2)), 3).winner, 2);
assert(ismember(steps(other, P, T){1}.sample, 1:10));
assert(evaluate(net, P, T).accuracy, mean(vec2ind(Y) == C));
net.trainParam.showCommandLine = true;
assert(strncmp(evalc('train(net, P, T);'), 'Epoch 0/5', 9));
net
explain(net, [0; 1])
"""
    )
    assert "LVQ network 2-4-2" in result.stdout
    assert "compet" in result.stdout.partition("training")[2]


def test_random_numbers_and_training_have_pythons_bits():
    passes(
        """
a = [rand, randn, rand(1), rand(1, 1), randn(1)];
for k = 1:5000, b(k) = rand; end
c = [randi(9), randperm(5), rand(1, 2, 'double')];
[x, t] = iris_dataset;
net = lvqnet(6);
net.trainParam.epochs = 3;
rand; clear functions
net = train(net, x, t);
W = net.IW{1};
rand('state', 3); randn('seed', 4);
d = [rand, randn, randn, rand];
rng(1, 'twister');
e = rand(2, 3, 2);
F = fitlvq(x, t, 'metric', 'diagonal', 'prototypes_per_class', 1, 'rng', 2);
f = probabilities(F, x);
save numbers a b c W d e f
"""
    )
    expected = {"a": [m.rand(), m.randn(), m.rand(), m.rand(), m.randn()], "b": m.rand(1, 5000)}
    expected["c"] = np.r_[m.randi(9), m.randperm(5) + 1, m.rand(1, 2)[0]]
    net, (x, t) = m.lvqnet(6), m.iris_dataset()
    net.trainParam.epochs = 3
    m.rand()
    expected["W"] = m.train(net, x, t).W21
    m.rand("state", 3), m.randn("seed", 4)
    expected["d"] = [m.rand(), m.randn(), m.randn(), m.rand()]
    m.rng(1, "twister")
    expected["e"] = m.rand(2, 3, 2)
    fitted = m.fitlvq(x, t, metric="diagonal", prototypes_per_class=1, rng=2)
    expected["f"] = m.probabilities(fitted, x)
    saved = scipy.io.loadmat("numbers.mat")
    for name, value in expected.items():
        assert np.array_equal(saved[name], np.atleast_2d(value)), name


@pytest.mark.parametrize("function", ["mapminmax", "mapstd"])
def test_scaling_stays_with_a_saved_network(function):
    Path("later.m").write_text(
        f"""
clear all
load model
assert(net.inputs{{1}}.processFcns, {{'{function}'}});
assert(net.inputs{{1}}.processSettings{{1}}.gain, ps.gain);
assert(net(x), plain({function}('apply', x, ps)));
assert({function}('reverse', {function}('apply', x, ps), ps), x, 1e-12);
"""
    )
    passes(
        f"""
[x, t] = iris_dataset;
plain = lvqnet(6);
plain.trainParam.epochs = 3;
net = plain;
net.inputs{{1}}.processFcns = {{'{function}'}};
rng(0); net = train(net, x, t);
[X, ps] = {function}(x);
assert(size(ps.gain), [4 1]);
assert({function}(x), X);
rng(0); plain = train(plain, X, t);
assert(net.IW{{1}}, plain.IW{{1}});
save model net plain ps x
""",
        "later.m",
    )
    assert m.load("model.mat", "net").processFcn == function


def test_errors_and_warnings_are_octaves_own_in_matlabs_spelling():
    result = passes(
        TEN_POINTS
        + "net.trainParam.lr = 0.1;\n"
        + "warning off\nother = lvqnet(3); other.trainParam.lr = 0.1;\n"
        + "rand('state', sum(100 * clock) + 0.25);"
        + fails("sim(net, P')", r"^sim: .*pass P'")
        + fails("net.IW{2, 2}", r"only IW\{1,1\}, got IW\{2,2\}")
        + fails("train(net, [P(:, 1:9), [NaN; 1]], T)", r"sample 10 has NaN.*P\(1, 10\)")
        + fails("xlsread('results.T.csv')", r"no file results\.T\.csv$")
        + "net.classNames = {'None', 'True'}; assert(strfind(evalc('net'), 'None') > 0);"
        + fails("lvqnet(-2)", "got -2$")
        + fails("ind2vec([1 0])", "position 2 has 0")
        + fails("net.trainParam.epoch = 3", "Did you mean 'epochs'")
        + fails("net.layers{1}.size = 3", "read-only")
        + fails("[a, b] = minmax(P)", "too many output arguments")
        + fails("minmax([1i 2])", "real numbers")
        + fails("selforgmap([2 2])", "not offered.*lvqnet or newlvq")
        + fails("[x, t] = cancer_dataset", "save the two arrays")
        + fails("readtable('a.csv')", "readmatrix")
        + fails("gui_mainfcn(1)", "window")
        + fails(r"load('Q:\data\a.mat')", "--map")
        + "if (1 > 2) & (2 > 1), end\n"
        + "warning on; save sound net; warning('on', 'all')\nother = lvqnet(3);\n"
        + "other.trainParam.lr = 0.1;"
    )
    assert result.stderr.count("warning:") == 2
    assert "warning: check.m, line 6: trainParam.lr is stored and ignored" in result.stderr


REPLAYS = {
    "coffee_sparse_targets.mat": "P = s.data_latih; T = s.T; net = newlvq(minmax(P), 2);",
    "coffee_12.mat": "P = s.data_latih; T = s.target_latih; net = newlvq(minmax(P), 2);",
    "coffee_10.mat": "P = s.data_latih; T = s.target_latih; net = newlvq(minmax(P), 2);",
    "ten_points_v6.mat": TEN_POINTS + "net = newlvq(P, 4, [0.6 0.4]);",
    "circuit_boards_v6.mat": "load boards; T = ind2vec(1:3); net = newlvq(P, 40, [1 1 1] / 3);",
    "iris_30.mat": """[P, T] = iris_dataset; some = [1:10, 51:60, 101:110];
        P = P(:, some); T = T(:, some); net = lvqnet(50);""",
    "control_charts.mat": """P = s.input; T = s.input_vector; net = lvqnet(72);
        net.divideFcn = 'dividerand';
        net.divideParam = struct('trainRatio', 0.8, 'valRatio', 0.1, 'testRatio', 0.1);""",
}


@needs_matlab_nets
def test_the_runs_that_matlab_saved_are_replayed_bit_for_bit():
    from test_matlab_nets import data_of

    manifest = json.loads((MATLAB_NETS / "manifest.json").read_text())
    scipy.io.savemat("boards.mat", {"P": data_of("circuit_boards_v6.mat")[0].astype(float)})
    script = ""
    for file, building in REPLAYS.items():
        recipe = manifest[file]["replay"]
        start = str(recipe.get("initial_W21", "")).replace("],", "];")
        script += f"""
s = load('{MATLAB_NETS / file}');
values = struct2cell(s);
saved = values{{cellfun(@isobject, values)}};
rng(0); rand(1, {recipe["skip_draws"]});
{building}
{start and f"net.IW{{1, 1}} = {start};"}
net.trainParam.epochs = {recipe["epochs"]};
net.trainParam.goal = {recipe["goal"]};
net = train(net, P, T);
assert({{net.IW, net.LW, net(P)}}, {{saved.IW, saved.LW, saved(P)}});
saved.trainParam.epochs = 1;
assert(isobject(train(saved, P, T)));
"""
    script += f"s = load('{MATLAB_NETS / 'refuse_patternnet.mat'}'); assert(isstruct(s.net));"
    assert "not an LVQ network" in passes(script).stderr
