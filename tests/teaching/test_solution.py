import html
import itertools
import re
import shutil
import subprocess
from pathlib import Path

import numpy as np
import pytest
from markdown_it import MarkdownIt
from support import blobs, may_train_badly, with_settings

from lvqnet import Network, explain, ind2vec, init, lvqnet, newlvq, rand, rng, train, worked
from lvqnet.core.rules import RULES
from lvqnet.teaching.typesetting import tex

pytestmark = may_train_badly
P, T = blobs(12)
AWKWARD = [
    r"50% of $x_1$ & \input{nothing} #~^ -- `a` \(b\)",
    '<script>alert("x")</script> &amp; *a* [b](c) | d\n\n# e',
    "größe ï ą μm² 鸢尾 Ж 🌸 " + "x" * 200,
]


def network(W21, classes, learnFcn="learnlv1", **learnParam):
    net = Network(W21, ind2vec(classes, 3))
    net.learnFcn, net.learnParam = learnFcn, learnParam
    return net


def one_step(net, p, target):
    """Return a single step's text, with each run of spaces and line breaks as one space."""
    return " ".join(str(worked(net, p, ind2vec([target], 3))).split())


def gentle_push(W21, W32, p, t, lr=0.2, push=0.25):
    k = np.linalg.norm(W21 - p, axis=1).argmin()
    dW21 = np.zeros_like(W21)
    dW21[k] = lr * (1 if t @ W32[:, k] else -push) * (p - W21[k])
    return dW21


each_rule = pytest.mark.parametrize("rule", [*RULES, gentle_push])


def test_a_course_example():
    net = Network([[1, 1, 1, 0], [1, 0, 1, 1]], np.eye(2))
    net.learnParam.lr = 0.05
    solution = worked(net, [0, 1, 1, 0], [1, 0])
    [step] = solution.steps
    assert (step.p.tolist(), step.target, step.lr) == ([0, 1, 1, 0], 1, 0.05)
    assert step.distances == pytest.approx([1, 1.7321], abs=5e-5)
    assert np.array_equal(step.W21_before, net.W21)
    assert step.W21.tolist() == [[0.95, 1, 1, 0], [1, 0, 1, 1]]
    assert str(solution).splitlines()[7:13] == [
        "Step 1: epoch 1, sample 1",
        "  p = [0 1 1 0], class 1; the rate is lr = 0.05",
        "  d1 = sqrt((0 - 1)^2 + (1 - 1)^2 + (1 - 1)^2 + (0 - 0)^2) = sqrt(1) = 1",
        "  d2 = sqrt((0 - 1)^2 + (1 - 0)^2 + (1 - 1)^2 + (0 - 1)^2) = sqrt(3) = 1.7321",
        "  Neuron 1 wins. It has class 1, which is right.",
        "  Pull: w1 <- w1 + lr * (p - w1) = [1 1 1 0] + 0.05 * ([0 1 1 0] - [1 1 1 0])"
        " = [0.95 1 1 0]",
    ]
    assert r"$= \sqrt{3}$ $= 1.7321$" in solution.to_markdown()
    assert r"$w_{1} \leftarrow w_{1} + \alpha \times (p - w_{1})$" in solution.to_markdown()
    assert solution._repr_markdown_() == solution.to_markdown()


@each_rule
@pytest.mark.parametrize("decay", ["none", "linear", 0.5])
def test_it_ends_where_training_in_order_does(rule, decay):
    net = init(lvqnet(6, 0.3, rule), P, T)
    net.divideFcn = "dividerand"
    with_settings(net, epochs=1, goal=1, time=0, min_change=9, decay=decay)
    start, made = net.W21.copy(), worked(net, P, T, epochs=3).steps
    assert [(s.epoch, s.sample) for s in made] == list(itertools.product([1, 2, 3], range(12)))
    assert np.array_equal(net.W21, start)

    net.trainFcn, net.divideFcn = "trainc", None
    with_settings(net, epochs=3, goal=None, keep="last", decay=decay)
    assert np.array_equal(made[-1].W21, train(net, P, T).W21)


def value_of(term):
    """Work out a term that holds only numbers; None if it has a symbol."""
    if re.search("[a-z]", re.sub(r"sqrt|exp|min|(?<=\d)e", "", term)):
        return None
    code = re.sub(r"\[(.*?)\]", lambda m: f"array([{m[1].replace(' ', ',')}])", term)
    code = code.replace("^", "**").replace(".*", "*")
    return eval(code, {"sqrt": np.sqrt, "exp": np.exp, "array": np.array})


@each_rule
def test_every_equation_holds_and_every_move_is_shown(rule):
    net = with_settings(network(P.T[:5] + 0.3, [1, 2, 3, 3, 1], rule, lr=0.3), decay=0.7)
    if rule == "learnglvq":
        net.learnParam = {"persistence": 0.25, "steepness": 3}
    solution = worked(net, P, T, epochs=3)
    text, checked = re.sub(r"\n {6}", " ", str(solution)), 0
    for chain in re.findall(r"(?:= (?:[^=,;\n]|, (?=\d))+){2,}", text):
        values = [v for v in map(value_of, chain.split("= ")[1:]) if v is not None]
        for left, right in itertools.pairwise(values):
            assert left == pytest.approx(right, rel=1e-3, abs=1e-4), chain
            checked += 1
    assert checked > 36 * 5 * 2  # two for each distance

    for step, told in zip(solution.steps, re.split(r"\nStep \d+", text)[1:], strict=True):
        for verb, neurons in [("Pull", step.pulled), ("Push", step.pushed)]:
            moves = re.findall(rf"{verb}: w(\d) .* = (.*)", told)
            assert sorted(int(k) - 1 for k, _ in moves) == neurons
            for k, result in moves:
                assert value_of(result) == pytest.approx(step.W21[int(k) - 1], abs=1e-4)
        assert ("nothing moves" in told) == (not step.dW21.any())


def test_the_network_view_has_the_matrices_and_each_layers_signal():
    net = Network([[2, 2], [1, 5], [6, 4]], [[1, 1, 0], [0, 0, 1]])
    net.learnParam.lr = 0.5
    solution = worked(net, [[2, 3], [3, 5]], np.eye(2), layers=True)
    start, first, second = re.split(r"\nStep .*", str(solution))
    assert "  W21 = [2 2; 1 5; 6 4]\n  W32 = [1 1 0; 0 0 1]\n" in start
    assert "The output y equals the target t" in first
    assert "p = [3; 5], t = [0; 1] (class 2)" in second
    assert second.splitlines()[5:11] == [
        "  Hv = negdist(W21, p) = [-2.6926; -2; -3.1623]",
        "  Ha = compet(Hv) = [0; 1; 0]. Neuron 2 wins.",
        "  y = W32 Ha = [1 1 0; 0 0 1] [0; 1; 0] = [1; 0]",
        "  The output y differs from the target t: neuron 2 has class 1, which is wrong.",
        "  Push: w2 <- w2 - lr * (p - w2) = [1; 5] - 0.5 * ([3; 5] - [1; 5]) = [0; 5]",
        "  W21 = [2 2.5; 0 5; 6 4]",
    ]
    assert r"\begin{array}{rrr} 1 & 1 & 0 \\ 0 & 0 & 1 \end{array}" in solution.to_latex()


@each_rule
@pytest.mark.parametrize("layers", [False, True])
@pytest.mark.parametrize("export", ["to_markdown", "to_latex"])
def test_a_question_has_all_that_is_given_and_no_result(rule, layers, export):
    net = with_settings(network([[0.125], [10.75]], [2, 1], rule, lr=0.3125), decay=0.875)
    solution = worked(net, [[4.25, 6.5]], ind2vec([1, 2], 3), epochs=2, layers=layers)
    question = getattr(solution, export)(question=True)
    given = {"0.125", "10.75", "0.3125", "0.875", "4.25", "6.5"}
    defaults = {"2.1", *map(str, net.learnParam.values())}  # 2.1 is in a rule's name
    assert set(re.findall(r"\d+\.\d+(?!cm)", question)) | defaults == given | defaults
    assert "for 2 epochs" in question
    assert not re.search("Step|Pull:|Push:|wins", question)


@each_rule
@pytest.mark.parametrize("layers", [False, True])
def test_a_sheet_stands_alone_in_the_symbols_of_its_key(rule, layers):
    net = network(P.T[:5] + 0.3, [1, 2, 3, 3, 1], rule, lr=0.3)
    solution = worked(net, P, T, epochs=2, layers=layers)
    question, key = solution.to_markdown(question=True), solution.to_markdown()
    for sheet in (question, key, solution.to_latex(question=True), solution.to_latex()):
        assert not re.search(r"\blr\b|learn(lv|olv|glvq)|learnParam", sheet)
    assert r"w_k \leftarrow w_k + " in question
    assert (r"\times (p - w_k)$" in question) == (rule in RULES)
    assert (r"$H_v = \mathrm{negdist}(W_{21}, p)$ is" in question) == layers

    def symbols(sheet):
        formulas = " ".join(re.findall(r"\$(.*?)\$", sheet))
        return set(re.findall(r"\\(?:alpha|epsilon|mu|Delta)|H_.|(?<![\\\w])[a-zA-Z]+", formulas))

    assert symbols(key) <= symbols(question)


def test_a_question_says_what_matlabs_lvq2_makes_of_a_winner_without_a_class():
    net = Network([[0], [10]], [[0, 1], [0, 0]])
    net.learnFcn = "learnlv2"
    solution = worked(net, [[4, 4]], np.eye(2))
    assert [step.pulled for step in solution.steps] == [[], [0]]
    assert "winner with no class as right" in solution.to_markdown(question=True)


def test_a_question_quotes_a_rule_of_your_own_and_gives_olvq1s_own_rates():
    def shy(W21, W32, p, t):
        """Move *nothing*, at $5."""
        return 0 * W21

    sheet = worked(network([[0]], [1], shy), [4], [1, 0, 0]).to_markdown(question=True)
    assert r"Move \*nothing\*, at <span>" in sheet
    net = network([[0], [10]], [1, 2], "learnolv1")
    net.learnState = [0.25, 0]
    assert r"$[0.25\ \ 0.3]$" in worked(net, [4], [1, 0, 0]).to_markdown(question=True)


def test_a_question_that_could_not_show_every_number_is_refused():
    solution = worked(lvqnet(3), *blobs(6, 17))
    with pytest.raises(ValueError, match="can have 16 inputs"):
        solution.to_latex(question=True)


def test_a_solution_names_its_variant_of_lvq2():
    matlabs, kohonens = (
        one_step(network([[0], [10]], [1, 1], rule), [4], 1) for rule in ("learnlv2", "learnlv20")
    )
    assert matlabs.startswith("Training with MATLAB's LVQ2 Start The rule is learnlv2.")
    assert "Unlike Kohonen's" in matlabs
    assert kohonens.startswith("Training with Kohonen's first LVQ2 Start The rule is learnlv20.")


@pytest.mark.parametrize("processFcn", ["mapminmax", "mapstd"])
def test_a_solution_shows_how_each_sample_is_scaled(processFcn):
    raw, net = np.vstack([P * [[1], [1000]], np.full(12, 7)]), lvqnet(3, 0.3)
    net.processFcn = processFcn
    solution = worked(net, raw, T)
    text = re.sub(r"\n {6}", " ", str(solution))
    assert "calculated on scaled values" in text
    assert "constant is left as it is" in text
    samples = re.findall(rf"x = (\[.*?\]).*\n  p = {processFcn}\(x\) = (.*) = (.*)", text)
    for (x, filled_in, p), step in zip(samples, solution.steps, strict=True):
        assert value_of(x) == pytest.approx(raw[:, step.sample], rel=1e-4)
        assert value_of(filled_in) == pytest.approx(step.p, abs=1e-3)
        assert value_of(p) == pytest.approx(step.p, abs=1e-4)
    assert f"{raw[1, 0]:.4f}" in solution.to_markdown(question=True)


@pytest.mark.parametrize(
    ("rule", "classes", "p", "reason"),
    [
        ("learnlv2", [1, 2], 1, "0.11111 <= 0.6: the sample is outside the window, so nothing"),
        ("learnlv2", [2, 3], 4, "or both to share a class, so nothing moves"),
        ("learnlv2", [1, 1], 4, "moves the two even though they share a class. Pull: w1"),
        ("learnlv20", [1, 2], 4, "needs a wrong winner and a right runner-up, so nothing moves"),
        ("learnlv20", [2, 1], 4, "0.66667 > 0.6: the sample is inside the window. Push: w1"),
        ("learnlv21", [1, 1], 4, "needs exactly one of the two to be right, so nothing moves"),
        ("learnlv21", [1, 2], 3.75, "0.6 <= 0.6: the sample is outside"),
        ("learnlv21", [1, 2], 3.7500001, "0.60000003 > 0.6: the sample is inside"),
        ("learnlv3", [1, 1], 1, "epsilon * lr = 0.1 * 0.01 = 0.001"),
        ("learnlv3", [2, 2], 4, "needs at least one of the two to be right, so nothing moves"),
        ("learnlv2", [1], 4, "needs two neurons, so nothing moves"),
        ("learnglvq", [2, 3], 4, "needs a neuron of the sample's class and one of another"),
        ("learnlv1", [2, 1], 5, "Neuron 1 wins, as the first of those that tie"),
        ("learnlv1", [2, 1], 5.000001, "= 5.000001 d2 ="),
    ],
)
def test_it_gives_the_reason(rule, classes, p, reason):
    assert reason in one_step(network([[0], [10]][: len(classes)], classes, rule), [p], 1)


@pytest.mark.parametrize("rule", [*RULES, lambda W21, W32, p, t: 0 * W21])
def test_a_rate_of_0_and_a_sample_on_every_neuron(rule):
    still = network([[0], [10]], [2, 1], rule, **({} if callable(rule) else {"lr": 0}))
    assert "so nothing moves" in one_step(still, [4], 1)
    text = one_step(network([[4], [4]], [2, 1], rule), [4], 1)
    assert "nan" not in text
    assert "nothing moves" in text or "([4] - [4]) = [4]" in text


def test_olvq1_goes_on_from_its_neurons_own_rates_each_time_it_is_written():
    net = network([[0], [10]], [1, 2], "learnolv1")
    net.learnState = [0.25, 0]
    solution = worked(net, [[4, 2]], ind2vec([1, 2], 3))
    assert "lr1 = 0.25 / (1 + 0.25) = 0.2\n" in str(solution)
    assert "lr1 = min(0.2 / (1 - 0.2), 0.3) = 0.25\n" in str(solution)


@pytest.mark.parametrize("net", [lvqnet(3), newlvq(P, 3, [1 / 3] * 3)])
def test_a_waiting_network_starts_at_the_midpoint_and_nothing_is_random(net):
    rng(3)
    start, drawn = worked(net, P, T).steps[0].W21_before, rand()
    assert start == pytest.approx(np.tile((P.min(axis=1) + P.max(axis=1)) / 2, (3, 1)))
    rng(3)
    assert drawn == rand()


def test_an_epoch_ends_with_its_mistakes_and_the_next_rate():
    net = with_settings(network([[0], [10]], [1, 2], lr=0.1), decay=0.5)
    text = str(worked(net, [[1, 2, 9]], ind2vec([1, 2, 2], 3), epochs=2))
    assert "misclassify 1 of 3: sample 2.\n  The rate becomes lr = 0.5 * 0.1 = 0.05\n" in text
    assert text.count("The rate becomes") == 1


@pytest.mark.parametrize("rule", ["learnlv1", lambda W21, W32, p, t: 1e200 * (W21 + 1)])
def test_a_run_that_diverges_says_so(rule):
    net = network([[0]], [1], rule, **({} if callable(rule) else {"lr": 1}))
    solution = worked(net, [[1, 2]], ind2vec([2, 2], 3), epochs=50)
    assert len(solution.steps) < 100
    assert str(solution).endswith("run away, far from the samples.")


def test_a_long_solution_is_shortened_only_for_display():
    solution = worked(lvqnet(3), P, T, epochs=8)
    for whole in (str(solution), solution.to_markdown(), solution.to_latex()):
        assert "Step 96: epoch 8, sample 12" in whole
    for displayed in (repr(solution), solution._repr_markdown_()):
        assert "Step 96" not in displayed
        assert "For all 96 steps" in displayed


@pytest.mark.parametrize(
    ("epochs", "message"),
    [(0, "at least 1"), (1.5, "whole number"), (10**9, "can write out 10,000 steps")],
)
def test_bad_epochs(epochs, message):
    with pytest.raises(ValueError, match=message):
        worked(lvqnet(3), P, T, epochs=epochs)


def named(rule, R, processFcn=None, layers=False):
    """Solve an example with awkward names, and numbers that are long to write."""
    P, T = blobs(18, R)
    P *= np.geomspace(1e-9, 1e12, R)[:, None] if R > 2 else 1
    net = lvqnet(15, 0.3, rule)
    net.processFcn = processFcn
    net = init(net, P, T)
    net.classNames, net.inputNames = AWKWARD, [AWKWARD[r % 3] for r in range(R)]
    return worked(net, P, T, layers=layers)


def test_matrices_in_markdown_are_set_apart_as_paragraphs():
    solution = worked(Network([[0], [4]], np.eye(2)), [1], [0, 1], layers=True)
    page = MarkdownIt("commonmark").render(solution.to_markdown())
    assert page.count("<li>") == page.count("<li>\n<p>") > 10


def test_names_that_look_like_formulas_are_printed_and_exported_as_they_are():
    net = Network([[0], [4]], np.eye(2))
    net.classNames, net.inputNames = ["$lr * w1$", "5$"], ["$sqrt(d2) = [1; 2]"]
    solution = worked(net, [1], [0, 1])
    assert "w1 = [0], class $lr * w1$\n" in str(solution)
    assert "p = [1], class 5$; the rate is lr = 0.01\n" in str(solution)
    assert str(explain(net, [1])).startswith("p = [$sqrt(d2) = [1; 2]] = [1]\n")
    assert r"class \symbol{36}lr * w1\symbol{36}" in solution.to_latex()


@pytest.mark.parametrize(
    ("formula", "typeset"),
    [
        ("w12 <- w12 - lr12 * dw1", r"w_{12} \leftarrow w_{12} - \alpha_{12} \times \Delta w_{1}"),
        ("sqrt((1e-07 - inf)^2 + ...)", r"\sqrt{(1{\cdot}10^{-7} - \mathrm{inf})^2 + \cdots}"),
        ("[1 -2] .* gain <= Hv", r"[1\ \ {-2}] \odot \mathrm{gain} \le H_v"),
        ("[1 2; ...]", r"\left[\begin{array}{rr} 1 & 2 \\ \vdots & \vdots \end{array}\right]"),
        (r"\Vert \Omega p \Vert", r"\Vert \Omega p \Vert"),
    ],
)
def test_a_formula_is_translated_to_tex(formula, typeset):
    assert tex(formula) == typeset


def test_names_stay_text_in_markdown():
    page = MarkdownIt("commonmark").enable("table").render(named("learnlv1", 2).to_markdown())
    assert set(re.findall(r"<(\w+)", page)) == {"h3", "h4", "ul", "li", "span"}
    [inputs] = re.findall("<li>The inputs are (.*)", page)
    assert not set(re.sub("<span>.</span>", "", inputs)) & set("$\\")  # MathJax's delimiters
    text = html.unescape(re.sub("<.*?>", "", page))
    assert all(f"class {name.replace(chr(10), ' ')}" in text for name in AWKWARD)


@pytest.mark.skipif(not shutil.which("pdflatex"), reason="pdflatex is not installed")
@pytest.mark.parametrize(
    ("example", "question"),
    [
        (("learnlv3", 2), False),
        (("learnglvq", 4), False),
        (("learnolv1", 13, "mapminmax"), False),
        ((gentle_push, 64), False),
        (("learnlv2", 7, "mapstd", True), False),
        (("learnlv1", 16, None, True), False),
        (("learnglvq", 5, "mapstd", True), True),
    ],
)
def test_latex_compiles_and_fits_the_page(example, question):
    Path("solution.tex").write_text(named(*example).to_latex(question=question), encoding="utf-8")
    command = ["pdflatex", "-interaction=nonstopmode", "-halt-on-error", "solution.tex"]
    status = subprocess.run(command, capture_output=True, timeout=120).returncode
    log = Path("solution.log").read_text(encoding="latin-1")
    assert status == 0, log[-2000:]
    assert "Overfull" not in log
    assert "Missing character" not in log
