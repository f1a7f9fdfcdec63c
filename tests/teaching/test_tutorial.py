"""To store new outputs: jupyter execute --inplace examples/tutorial.ipynb"""

import os
import re

import nbclient
import nbformat
from support import ROOT

PATH = ROOT / "examples" / "tutorial.ipynb"


def rerun():
    """Return the cells after a fresh run, with pictures as SVG, whose parts have names."""
    notebook = nbformat.read(PATH, 4)
    notebook.cells.insert(0, nbformat.v4.new_code_cell("%config InlineBackend.figure_format='svg'"))
    environment = {name: value for name, value in os.environ.items() if name != "MPLBACKEND"}
    client = nbclient.NotebookClient(notebook, timeout=240)
    client.execute(env=environment | {"PYTHONPATH": str(ROOT)})
    return notebook.cells[1:]


def shown(cell):
    """Return what a cell prints and typesets, and a word for each picture."""
    printed = "".join(out.text for out in cell.outputs if out.get("name") == "stdout")
    rich = [output.data for output in cell.outputs if "data" in output]
    return printed, [
        "picture"
        if any(kind.startswith("image/") for kind in data)
        else (sorted(data), data["text/plain"], data.get("text/latex"), data.get("text/markdown"))
        for data in rich
    ]


def test_the_tutorial_runs_and_gives_its_stored_outputs():
    cells = rerun()
    for stored, fresh in zip(nbformat.read(PATH, 4).cells, cells, strict=True):
        if stored.cell_type == "code":
            was, now = str(shown(stored)), str(shown(fresh))
            if "fitlvq" in stored.source:  # an optimiser's digits vary with SciPy and the CPU
                was, now = (re.sub(r"[-\d. ]", "", text) for text in (was, now))
            assert was == now, stored.source
            assert not any("Warning" in output.get("text", "") for output in fresh.outputs)

    # No prototype is crossed out before the text says what that means.
    crossed_out = next(n for n, cell in enumerate(cells) if 'id="idle"' in str(cell.get("outputs")))
    assert "A neuron is *idle* if" in cells[crossed_out - 1].source


def test_the_stored_tutorial_is_small_and_names_no_path():
    assert PATH.stat().st_size < 500_000
    text = re.sub(r"iVBORw0KGgo[\w+/=]+", "", PATH.read_text(encoding="utf-8"))
    assert not re.findall(r"stderr|site-packages|/(?:tmp|home|Users)/|[A-Z]:\\\\", text)
