"""Start Octave, wait for it, and see to it that it never outlives the command."""

import ctypes
import json
import os
import select
import shutil
import signal
import struct
import subprocess
import sys
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from pathlib import Path

_START = Path(__file__).with_name("m") / "bridge" / "lvqnet_start.m"
_HOW_TO_INSTALL = (
    "lvqnet run needs GNU Octave 7 or later, and found no `octave` on the PATH. "
    "Debian or Ubuntu: sudo apt install octave. Fedora: sudo dnf install octave. "
    "macOS: brew install octave. Windows: winget install GNU.Octave, or the installer from "
    "https://octave.org/download, and then add its mingw64\\bin folder to the PATH."
)
# The server imports what this process would, and never a file from the script's folder.
_SERVER = (
    "import os, sys; sys.path[:] = os.environ['LVQNET_IMPORTS'].splitlines(); "
    "import signal; signal.signal(signal.SIGINT, signal.SIG_IGN); "
    "from lvqnet.octave.server import serve; serve()"
)
_PR_SET_PDEATHSIG = 1
_PATIENCE = 2  # seconds; a program that the script started in the background may go on
_EXTENDED_LIMITS, _KILL_ON_JOB_CLOSE = 9, 0x2000  # from Windows' winnt.h


def run_octave(scripts: Sequence[Path], figures: Path | None, **options: object) -> int:
    """Run the scripts in one workspace, or open the prompt if there are none. Return the status.

    The options are `encoding`, and `maps`: pairs of a folder as scripts name it and as it is here.
    """
    if not (found := shutil.which("octave") or shutil.which("octave-cli")):
        raise RuntimeError(_HOW_TO_INSTALL)
    octave = Path(found).absolute()
    is_desktop = sys.platform in ("win32", "darwin")
    has_display = is_desktop or any(map(os.environ.get, ["DISPLAY", "WAYLAND_DISPLAY"]))
    command = [str(octave), "--norc", "--quiet"]
    command += ["--no-gui" if has_display else "--no-window-system"]
    command += ["--no-history" if scripts else "--persist", str(_START)]
    scratch = tempfile.TemporaryDirectory(prefix="lvqnet-", ignore_cleanup_errors=True)
    settings = options | {
        "scripts": [os.path.abspath(script) for script in scripts],
        "folder": os.getcwd(),
        "figures": figures and os.path.abspath(figures),
        "scratch": scratch.name,
        "display": has_display,
        "terminal": os.isatty(0),
    }
    environment = {
        **os.environ,
        **(launcher_environment(octave) if sys.platform == "win32" else {}),
        "LVQNET_SERVER": "\n".join([sys.executable, "-c", _SERVER]),
        # Not as arguments: on Windows, Octave garbles one that ends in a backslash.
        "LVQNET_IMPORTS": "\n".join(map(os.path.abspath, sys.path)),
        "LVQNET_RUN": json.dumps(settings),
    }
    with (
        scratch,
        _until_all_have_ended() as inherited,
        subprocess.Popen(
            command,
            pass_fds=inherited,
            cwd=_START.parent,  # so that none of the user's files can disturb the start
            env=environment,
            preexec_fn=_die_with_parent if sys.platform == "linux" else None,
        ) as process,
    ):
        status = _wait(process, is_prompt=not scripts)
    if status < 0:
        raise RuntimeError(f"Octave was ended by signal {-status}")
    return status


def launcher_environment(octave: Path) -> dict[str, str]:
    """Return what Octave's launcher sets on Windows. We avoid it, as its status is always 0."""
    system = octave.parent.parent  # mingw64
    folders = [octave.parent, system.parent / "usr" / "bin", *system.glob("qt[56]/bin")]
    path = os.pathsep.join([*map(str, folders), os.environ.get("PATH", "")])
    plugins = os.pathsep.join(map(str, system.glob("qt[56]/plugins")))
    return {"PATH": path, "GS": "gs.exe"} | ({"QT_PLUGIN_PATH": plugins} if plugins else {})


def _die_with_parent() -> None:
    """Ask Linux to end this process with its parent, even if that is killed without notice."""
    ctypes.CDLL(None).prctl(_PR_SET_PDEATHSIG, signal.SIGKILL)


@contextmanager
def _until_all_have_ended() -> Iterator[list[int]]:
    """Yield a pipe's end for Octave and its server to inherit. On leaving, wait until it closes."""
    if sys.platform == "win32":
        # octave.exe only starts the real Octave, so a job ends the whole tree along with us.
        kernel = ctypes.WinDLL("kernel32")
        job = ctypes.c_void_p(kernel.CreateJobObjectW(None, None))
        limits = struct.Struct("16xI124x")  # of the structure, only its flags are set
        set_limits = partial(kernel.SetInformationJobObject, job, _EXTENDED_LIMITS)
        set_limits(limits.pack(_KILL_ON_JOB_CLOSE), limits.size)
        kernel.AssignProcessToJobObject(job, ctypes.c_void_p(kernel.GetCurrentProcess()))
        yield []
        set_limits(limits.pack(0), limits.size)  # after a normal end, what the script opened stays
        return
    ours, theirs = os.pipe()
    try:
        yield [theirs]
    finally:
        os.close(theirs)
        select.select([ours], [], [], _PATIENCE)
        os.close(ours)


def _wait(process: "subprocess.Popen[bytes]", is_prompt: bool) -> int:
    """Wait for Octave. At its prompt, Ctrl-C is for Octave alone, and stops only the line."""
    stop = signal.default_int_handler
    handlers = {signal.SIGINT: signal.SIG_IGN if is_prompt else stop, signal.SIGTERM: stop}
    before = {number: signal.signal(number, handler) for number, handler in handlers.items()}
    try:
        return process.wait()
    finally:
        process.kill()  # Octave ignores gentler signals while it waits for the server
        process.wait()
        for number, handler in before.items():
            signal.signal(number, handler)
