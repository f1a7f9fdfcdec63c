"""The README and the manual: their code runs, prints what they show, and their links lead on."""

import re

import matlab_like
import pytest
from support import ROOT, with_settings

import lvqnet

PAGES = [*ROOT.glob("*.md"), *ROOT.glob("docs/*.md"), *ROOT.glob("matlab_reference/*.md")]


def each_page(containing):
    pages = sorted(page for page in PAGES if containing in text_of(page))
    return pytest.mark.parametrize("page", pages, ids=lambda page: str(page.relative_to(ROOT)))


def text_of(page):
    return page.read_text(encoding="utf-8")


@pytest.fixture
def workspace():
    """work.mat, laid out as MATLAB would, but trained and written by us."""
    P, T = lvqnet.iris_dataset()
    lvqnet.randperm(150)
    net = lvqnet.train(with_settings(lvqnet.lvqnet(3, as_matlab=True), epochs=20), P, T)
    empty = matlab_like.NOTHING
    stored = matlab_like.network(
        learning={"learnFcn": "learnlv1", "learnParam": {"lr": 0.01}},
        inputs={"range": net.inputRange},
        trainFcn="trainr",
        trainParam={"epochs": 20},
        divideFcn="",
        IW=matlab_like.cell(net.W21, empty),
        LW=matlab_like.cell(empty, net.W32, empty, empty, rows=2),
    )
    matlab_like.write({"net": stored, "P": P, "T": T, "Y": net(P)}, "work.mat")
    lvqnet.rng("default")


@each_page("```python")
def test_python_blocks_print_what_the_page_shows(page, workspace, capsys):
    names = {}
    pattern = r"```python\n(.*?)```\n(?:\n```text\n(.*?)```)?"
    for code, shown in re.findall(pattern, text_of(page), re.DOTALL):
        exec(compile(code, page.name, "exec"), names)
        assert capsys.readouterr().out == shown


@each_page("](")
def test_links(page):
    for file, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", text_of(page)):
        target = page.parent / file if file else page
        assert target.exists(), file
        if anchor:
            headings = re.findall(r"^#+ (.*)", text_of(target).lower(), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", h).replace(" ", "-") for h in headings]


def test_the_api_page_has_every_public_name():
    page = text_of(ROOT / "docs" / "api.md")
    assert [name for name in lvqnet.__all__ if not re.search(rf"`{name}\b", page)] == []
