"""Runs one command and measures its time and memory."""

import contextlib
import os
import signal
import subprocess
import threading
import time
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True)
class Outcome:
    status: int  # The exit status, or minus the number of the fatal signal.
    seconds: float
    peak_megabytes: float  # Of the largest process that the command waited for.
    timed_out: bool

    def describe(self) -> str:
        if self.timed_out:
            return f"timed out after {self.seconds:.1f} s"
        if self.status < 0:
            return f"was killed by signal {-self.status} ({signal.strsignal(-self.status)})"
        return f"exited with status {self.status}"


def _kill_group(leader: int) -> None:
    with contextlib.suppress(ProcessLookupError):
        os.killpg(leader, signal.SIGKILL)


def run(command: Sequence[str], stdout: Path, stderr: Path, timeout: float) -> Outcome:
    """Runs `command`, ending it and its children after `timeout` seconds.

    Output goes to files because a child's peak memory starts at its parent's:
    holding a large output here would inflate every later measurement.
    """
    with stdout.open("wb") as out, stderr.open("wb") as err:
        start = time.perf_counter()
        child = subprocess.Popen(
            command, stdin=subprocess.DEVNULL, stdout=out, stderr=err, start_new_session=True
        )
    watchdog = threading.Timer(timeout, _kill_group, [child.pid])
    try:
        watchdog.start()
        _, wait_status, usage = os.wait4(child.pid, 0)
    except BaseException:
        # In a session of its own, the child does not see the terminal's Ctrl-C.
        _kill_group(child.pid)
        raise
    finally:
        watchdog.cancel()
    seconds = time.perf_counter() - start
    child.returncode = os.waitstatus_to_exitcode(wait_status)
    timed_out = seconds >= timeout and child.returncode == -signal.SIGKILL
    return Outcome(child.returncode, seconds, usage.ru_maxrss / 1024, timed_out)
