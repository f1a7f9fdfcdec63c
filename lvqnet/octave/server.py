"""The Python process that Octave starts. It answers one call at a time, until the pipe closes.

Each message is made of doubles, and starts with its length. A request holds `nargout`, the number
of random draws that Octave has used, the function's name with Octave's folder, and the arguments.
A reply holds its type, its number of values, and those values. Any PRINT and WARNING replies come
first, and then one RESULT or ERROR.
"""

import io
import os
import signal
import sys
import threading
import time
import warnings
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from itertools import islice
from typing import Any, BinaryIO, NoReturn

import numpy as np

from ..core.arrays import Floats
from ..text.dialect import speaking
from . import functions, wire
from .files import Note
from .session import Session
from .values import is_report, plain

_WITH_STATUS = ("copyfile", "movefile")
RESULT, ERROR, WARNING, PRINT = range(4)
IN_STEP = b"\nlvqnet is in step again\n."  # the answer to an empty request


@speaking("octave")
def serve() -> NoReturn:
    """Answer Octave's requests on standard input and output."""
    # These copies of the pipes are ours alone, so that no library can print into a reply.
    requests, replies = open(os.dup(0), "rb"), open(os.dup(1), "wb")  # noqa: SIM115
    os.dup2(2, 1)
    os.environ["MPLBACKEND"] = "Agg"  # Octave shows the pictures
    session = Session.from_environment()
    if sys.platform != "win32":
        signal.pthread_sigmask(signal.SIG_SETMASK, [])  # Octave hands its blocked signals down
        for number in signal.SIGHUP, signal.SIGTERM:
            signal.signal(number, lambda *_: sys.exit(1))  # so that the scratch folder is removed
        threading.Thread(target=_end_with_octave, args=(os.getppid(), session), daemon=True).start()
    try:
        server = _Server(replies, session)
        while len(count := requests.read(8)) == 8:
            request = np.empty(int(np.frombuffer(count)[0]))
            if requests.readinto(request.data) == request.nbytes:
                server.answer(request)
    finally:
        session.close()
    os._exit(0)


def _end_with_octave(octave: int, session: Session) -> None:
    """Wait for Octave to end. As a thread, this sees it even during a long training run."""
    while os.getppid() == octave:  # on macOS, polling the pipe cannot tell data from a hang-up
        time.sleep(0.05)
    # The present call may tidy up after itself, and `serve` then ends.
    signal.pthread_kill(threading.main_thread().ident or 0, signal.SIGINT)
    time.sleep(1)
    session.close()
    os._exit(0)


def _explained(function: str, error: BaseException) -> str:
    """Return the message for a call that failed. As in Octave, the function's name comes first."""
    if isinstance(error, KeyboardInterrupt):
        return "interrupted"
    text = str(error) or repr(error)
    return text if function.startswith("lvqnet_") else f"{function}: {text}"


def _status_of(function: functions.Function, *arguments: Any) -> tuple[bool, str, str]:
    """A script that asks for the status of a file operation gets its failure there."""
    try:
        function(*arguments)
    except OSError as error:
        return False, str(error), "lvqnet:error"
    return True, "", ""


class _Printer(io.StringIO):
    """Standard output for the functions. Octave prints their text, in order with its own."""

    def __init__(self, send: Callable[..., None]) -> None:
        super().__init__()
        self._send = send

    def write(self, text: str) -> int:
        self._send(PRINT, 1, text)
        return len(text)


class _Server:
    """Turns a request into a call, and whatever the call prints, warns or gives into replies."""

    def __init__(self, replies: BinaryIO, session: Session) -> None:
        self._replies, self._session = replies, session
        self._services = session.services()
        self._folder = ""
        self._is_working = False
        sys.stdout = _Printer(self._send)
        warnings.simplefilter("ignore")
        warnings.simplefilter("always", UserWarning)
        warnings.simplefilter("ignore", DeprecationWarning)  # some libraries' are both
        warnings.showwarning = self._warn
        signal.signal(signal.SIGINT, self._interrupt)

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
            raise KeyboardInterrupt

    def answer(self, request: Floats) -> None:
        """Make one call, and send its outputs or its error."""
        if len(request) == 0:
            return self._write(IN_STEP)
        nargout, used = map(int, request[:2].tolist())
        heading, at = wire.decode(request, 2)
        name, _, folder = heading.partition(" ")
        called = name
        try:
            self._is_working = True
            self._session.draws.catch_up(used)
            if folder != self._folder:
                os.chdir(folder)
                self._folder = folder
            arguments = wire.decode(request, at)[0]
            called = arguments[0] if name == "lvqnet_intercept" else name
            outputs = self._outputs(name, nargout, arguments)
            self._is_working = False
            self._send(RESULT, *outputs)
        except (Exception, KeyboardInterrupt) as error:
            self._is_working = False
            self._send(ERROR, _explained(called, error))

    def _outputs(self, name: str, nargout: int, arguments: list[Any]) -> list[Any]:
        function = self._services.get(name) or functions.for_scripts(name)
        if nargout and name in _WITH_STATUS:
            function = partial(_status_of, function)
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

    def _send(self, reply_type: int, *values: Any) -> None:
        contents = [wire.encode(value) for value in values]
        head = np.array([sum(map(len, contents)), reply_type, len(values)], np.float64)
        self._write(head.data, *(part.data for part in contents))

    def _write(self, *parts: bytes | memoryview) -> None:
        with suppress(OSError):  # Octave has ended, and so will this process
            self._replies.writelines(parts)
            self._replies.flush()
