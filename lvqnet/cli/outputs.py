"""The files that a command writes. They are checked before any long work is done."""

import io
from argparse import ArgumentParser, Namespace
from pathlib import Path
from typing import TYPE_CHECKING

from ..matfiles.saving import save, with_extension
from ..safe_writing import MAT_FILE, PNG_FILE, as_path, check_writable, write_file
from ..text.layout import counted
from ..toolbox.network import Network
from .console import say
from .inputs import files_read


def add_overwrite(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--overwrite", action="store_true", help="replace a file even if work in it would be lost"
    )


def refuse_same_file(output: str | Path, *others: str | Path | None) -> None:
    """Never write over a file that the command also uses, whatever --overwrite says."""
    path = Path(output)
    for other in map(Path, filter(None, others)):
        both = path.exists() and other.exists()
        if path.samefile(other) if both else path.resolve() == other.resolve():
            raise ValueError(f"cannot write {output}: the command also uses it. Pick another name.")


if TYPE_CHECKING:
    from matplotlib.figure import Figure

_PICTURE_FORMATS = (".png", ".pdf", ".svg")


class Destinations:
    """The paths that -o, --plot and --results name; each is None if its option is absent."""

    def __init__(self, arguments: Namespace) -> None:
        self._overwrite, self._in_use = arguments.overwrite, files_read(arguments)
        self.network = self.plot = self.results = None
        if arguments.output is not None:
            refuse_same_file(arguments.output, *self._in_use)
            self.network = self._claim(with_extension(arguments.output))
            check_writable(self.network, self._overwrite, MAT_FILE)
        if arguments.plot:
            self.plot = self._claim(as_path(arguments.plot))
            _require_suffix("--plot", self.plot, _PICTURE_FORMATS)
            check_writable(self.plot, self._overwrite, PNG_FILE)
        if results := getattr(arguments, "results", None):
            self.results = self._claim(as_path(results))
            _require_suffix("--results", self.results, (".csv",))
            check_writable(self.results, self._overwrite)

    def _claim(self, path: Path) -> Path:
        refuse_same_file(path, *self._in_use)
        self._in_use.append(str(path))
        return path

    def write_network(self, net: Network, samples: str, is_tested: bool) -> None:
        assert self.network
        save(net, self.network, overwrite=self._overwrite)
        neurons = counted(net.hiddenSize, "neuron")
        tested = " That is the network that is tested." if is_tested else ""
        say(f"Fitted {neurons} to {samples}, and saved {self.network}.{tested}")

    def write_plot(self, figure: "Figure") -> None:
        assert self.plot
        picture, form = io.BytesIO(), self.plot.suffix.lower()[1:]
        seal = {"Software": "lvqnet"} if form == "png" else None
        figure.savefig(picture, format=form, dpi=200, metadata=seal)
        write_file(self.plot, picture.getvalue(), self._overwrite, PNG_FILE)
        say(f"Drew {self.plot}.")

    def write_results(self, text: str) -> None:
        assert self.results
        write_file(self.results, text.encode(), self._overwrite)
        say(f"Wrote {self.results}.")


def _require_suffix(flag: str, path: Path, suffixes: tuple[str, ...]) -> None:
    if path.suffix.lower() not in suffixes:
        raise ValueError(f"{flag} must end in {' or '.join(suffixes)}, got {path}")
