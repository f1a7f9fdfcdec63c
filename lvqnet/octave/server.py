"""The Python process that Octave starts. It answers one call at a time, until the pipe closes.

Each message is made of doubles, and starts with its length. A request holds `nargout`, the number
of random draws that Octave has used, the function's name with Octave's folder, and the arguments.
The name is one that scripts call, or "module:function" for what the .m files need themselves.
A reply holds its type, its number of values, and those values. Any PRINT and WARNING replies come
first, and then one RESULT or ERROR.
"""

import io
import os
import pkgutil
import shutil
import signal
import sys
import tempfile
import threading
import time
import warnings
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice
from typing import Any, NoReturn

import numpy as np

from ..core.arrays import Floats
from ..text.dialect import speaking
from . import functions, settings, wire
from .files import Note
from .values import is_report, plain

RESULT, ERROR, WARNING, PRINT = range(4)
IN_STEP = b"\nlvqnet is in step again\n."  # the answer to an empty request


@speaking("octave")
def serve() -> NoReturn:
    """Answer Octave's requests on standard input and output."""
    os.environ["MPLBACKEND"] = "Agg"  # Octave shows the pictures
    tempfile.tempdir = settings["scratch"]
    if sys.platform != "win32":
        signal.pthread_sigmask(signal.SIG_SETMASK, [])  # Octave hands its blocked signals down
        for number in signal.SIGHUP, signal.SIGTERM:
            signal.signal(number, lambda *_: _end())
        threading.Thread(target=_end_with_octave, args=[os.getppid()], daemon=True).start()
    requests, sys.stdout = open(os.dup(0), "rb"), (server := _Server())  # noqa: SIM115
    while len(count := requests.read(8)) == 8:
        request = np.empty(int(np.frombuffer(count)[0]))
        if requests.readinto(request.data) == request.nbytes:
            server.answer(request)
    _end()


def _end() -> NoReturn:
    shutil.rmtree(settings["scratch"], ignore_errors=True)
    os._exit(0)


def _end_with_octave(octave: int) -> None:
    """Wait for Octave to end. As a thread, this sees it even during a long training run."""
    while os.getppid() == octave:  # on macOS, polling the pipe cannot tell data from a hang-up
        time.sleep(0.05)
    # The present call may tidy up after itself, and `serve` then ends.
    signal.pthread_kill(threading.main_thread().ident or 0, signal.SIGINT)
    time.sleep(1)
    _end()


def _outputs(name: str, nargout: int, arguments: list[Any]) -> list[Any]:
    function = pkgutil.resolve_name(name) if ":" in name else functions.for_scripts(name)
    result = function(*arguments)
    if nargout == 0 and is_report(result):
        print(result)
        return []
    if not isinstance(result, tuple | Iterator):
        result = () if result is None else (result,)
    outputs = [plain(output) for output in islice(result, max(nargout, 1))]
    if len(outputs) < nargout:
        raise ValueError(f"too many output arguments: it gives {len(outputs)}")
    return outputs


class _Server(io.StringIO):
    """Turns a request into a call, and whatever the call prints, warns or gives into replies."""

    _is_working = False

    def __init__(self) -> None:
        super().__init__()
        # This copy of the pipe is ours alone, so that no library can print into a reply.
        self._replies = open(os.dup(1), "wb")  # noqa: SIM115
        os.dup2(2, 1)
        warnings.simplefilter("ignore")
        warnings.simplefilter("always", UserWarning)
        warnings.simplefilter("ignore", DeprecationWarning)  # some libraries' are both
        warnings.showwarning = self._warn
        signal.signal(signal.SIGINT, self._interrupt)

    def write(self, text: str) -> int:
        """Serve as standard output. Octave prints the text, in order with its own."""
        self._send(PRINT, 1, text)
        return len(text)

    def _warn(self, message: Warning | str, *_: Any, **__: Any) -> None:
        if isinstance(message, Note):
            self._send(PRINT, 2, f"lvqnet: note: {message}\n")
        else:
            self._send(WARNING, str(message))

    def _interrupt(self, *_: object) -> None:
        """Ctrl-C stops only the present call, because Octave's prompt may go on."""
        if self._is_working:
            self._is_working = False
            # Octave must notice its own Ctrl-C before our reply, or it would stop the next line.
            time.sleep(0.1)
            raise KeyboardInterrupt("interrupted")

    def answer(self, request: Floats) -> None:
        """Make one call, and send its outputs or its error."""
        if len(request) == 0:
            return self._transmit(IN_STEP)
        nargout, used = map(int, request[:2].tolist())
        heading, at = wire.decode(request, 2)
        name, borrower, folder = heading.split(" ", 2)
        try:
            self._is_working = True
            if used:  # see `functions.lend`
                functions.for_scripts(borrower)(used, 1)
            os.chdir(folder)
            outputs = _outputs(name, nargout, wire.decode(request, at)[0])
            self._is_working = False
            self._send(RESULT, *outputs)
        except (Exception, KeyboardInterrupt) as error:
            self._is_working = False
            # As in Octave's own errors, the function's name comes first.
            self._send(ERROR, f"{name}: " * (":" not in name) + (str(error) or repr(error)))

    def _send(self, reply_type: int, *values: Any) -> None:
        contents = [wire.encode(value) for value in values]
        head = np.array([sum(map(len, contents)), reply_type, len(values)], np.float64)
        self._transmit(head.data, *(part.data for part in contents))

    def _transmit(self, *parts: bytes | memoryview) -> None:
        with suppress(OSError):  # Octave has ended, and so will this process
            self._replies.writelines(parts)
            self._replies.flush()
