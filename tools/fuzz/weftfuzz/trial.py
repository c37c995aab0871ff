"""Builds and runs one program with and without Weft, and keeps it if it fails."""

import re
import shlex
import shutil
import signal
import subprocess
import tempfile
import time
from collections import Counter
from dataclasses import dataclass, field
from pathlib import Path

from .catalog import Selection
from .configurations import (
    BASELINE,
    RECORD,
    SOURCE,
    UNOPTIMIZED,
    Command,
    Configuration,
    Tools,
    draw_builds,
)
from .program import draw_program
from .remarks import Remarks, read_remarks
from .render import render_program

# Far above the usual times, so that a busy machine causes no failure.
TIME_LIMIT_SECONDS = 60
STDERR_LINES_KEPT = 60

_RUN_COUNTS = re.compile(r"(\w+): fast runs (\d+), original runs (\d+)")
_CALL_HEADER = re.compile(rb"\n=== (kernel[^\n]*)\n")


@dataclass
class Build:
    """What Weft did in one configuration that gave the right output."""

    group: str
    remarks: Remarks
    # By kernel.
    fast_runs: Counter[str]
    original_runs: Counter[str]
    # Of the one command that loads the plugin.
    seconds: float


@dataclass
class Failure:
    headline: str
    stderr: str
    commands: list[Command]


@dataclass
class Outcome:
    seed: int
    builds: list[Build] = field(default_factory=list)
    failures: list[Failure] = field(default_factory=list)
    kept_in: Path | None = None
    # The forms and traits of each kernel.
    labels: dict[str, set[str]] = field(default_factory=dict)


class _Failed(Exception):
    def __init__(self, what: str, stderr: str = "") -> None:
        super().__init__(what)
        self.stderr = stderr


@dataclass
class _Result:
    stdout: bytes
    stderr: str
    seconds: float


def run_trial(
    seed: int, selection: Selection, tools: Tools, keep: Path, is_self_check: bool
) -> Outcome:
    subjects = draw_program(seed, selection)
    with tempfile.TemporaryDirectory(prefix="weft-fuzz-") as name:
        directory = Path(name)
        (directory / SOURCE).write_text(render_program(seed, subjects))
        trial = _Trial(seed, tools, directory, subjects[0].kernel.is_cxx)
        outcome = trial.run(is_self_check)
        outcome.labels = {each.name: each.kernel.labels for each in subjects}
        if outcome.failures:
            outcome.kept_in = keep / f"seed-{seed}"
            _keep(outcome.failures, directory, outcome.kept_in)
    return outcome


class _Trial:
    def __init__(self, seed: int, tools: Tools, directory: Path, is_cxx: bool) -> None:
        self._outcome = Outcome(seed)
        self._compiler, self._configurations = draw_builds(seed, tools, is_cxx)
        self._directory = directory
        self._baseline = [self._compiler.compile_main()]
        self._baseline += self._commands(BASELINE, "baseline", with_weft=False)

    def run(self, is_self_check: bool) -> Outcome:
        outcome = self._outcome
        try:
            expected = [self._execute(each) for each in self._baseline][-1].stdout
        except _Failed as failed:
            headline = f"fault of the generator: without Weft, {failed}"
            outcome.failures.append(Failure(headline, failed.stderr, self._baseline))
            return outcome
        if is_self_check:
            self._check_generator(expected)
            return outcome
        for number, configuration in enumerate(self._configurations):
            commands = self._commands(configuration, f"test{number}", with_weft=True)
            try:
                outcome.builds.append(self._test(configuration, commands, expected))
            except _Failed as failed:
                headline = f"{configuration.group}: {failed}"
                if not self._passes_without_weft(configuration, expected):
                    headline = f"fault of the generator or of LLVM: {headline}"
                commands = self._baseline + commands
                outcome.failures.append(Failure(headline, failed.stderr, commands))
        return outcome

    def _check_generator(self, expected: bytes) -> None:
        commands = self._commands(UNOPTIMIZED, "unoptimized", with_weft=False)
        try:
            _compare([self._execute(each) for each in commands][-1].stdout, expected, "")
        except _Failed as failed:
            headline = f"fault of the generator or of LLVM: at -O0, {failed}"
            failure = Failure(headline, failed.stderr, self._baseline + commands)
            self._outcome.failures.append(failure)

    def _commands(
        self, configuration: Configuration, stem: str, with_weft: bool
    ) -> list[Command]:
        """The last of them runs the program."""
        compiles = configuration.commands(self._compiler, stem, with_weft)
        return [*compiles, self._compiler.link(stem), [f"./{stem}"]]

    def _test(
        self, configuration: Configuration, commands: list[Command], expected: bytes
    ) -> Build:
        results = [self._execute(command) for command in commands]
        plugin = self._compiler.tools.plugin
        (weft,) = (
            result
            for command, result in zip(commands, results)
            if any(word.endswith(f"pass-plugin={plugin}") for word in command)
        )
        run = results[-1]
        _compare(run.stdout, expected, weft.stderr)
        counts = _RUN_COUNTS.findall(run.stderr)
        if not counts:
            raise _Failed("the program did not report its run counts", run.stderr)
        fast = Counter({kernel: int(runs) for kernel, runs, _ in counts})
        original = Counter({kernel: int(runs) for kernel, _, runs in counts})
        remarks = read_remarks((self._directory / RECORD).read_text(errors="replace"))
        return Build(configuration.group, remarks, fast, original, weft.seconds)

    def _passes_without_weft(
        self, configuration: Configuration, expected: bytes
    ) -> bool:
        """The route through opt differs from the baseline in more than Weft."""
        commands = self._commands(configuration, "control", with_weft=False)
        try:
            return [self._execute(each) for each in commands][-1].stdout == expected
        except _Failed:
            return False

    def _execute(self, command: Command) -> _Result:
        name = Path(command[0]).name
        start = time.monotonic()
        try:
            process = subprocess.run(
                command,
                cwd=self._directory,
                stdin=subprocess.DEVNULL,
                capture_output=True,
                timeout=TIME_LIMIT_SECONDS,
            )
        except subprocess.TimeoutExpired as expired:
            where = _last_call(expired.stdout or b"")
            raise _Failed(f"{name} ran over {TIME_LIMIT_SECONDS} s{where}") from None
        stderr = process.stderr.decode(errors="replace")
        if status := process.returncode:
            how = f"exit status {status}" if status > 0 else signal.strsignal(-status)
            raise _Failed(f"{name} failed ({how}){_last_call(process.stdout)}", stderr)
        return _Result(process.stdout, stderr, time.monotonic() - start)


def _compare(output: bytes, expected: bytes, stderr: str) -> None:
    if output != expected:
        raise _Failed(f"the output differs{_last_call(_common_prefix(output, expected))}", stderr)


def _common_prefix(first: bytes, second: bytes) -> bytes:
    differences = (at for at, (x, y) in enumerate(zip(first, second)) if x != y)
    return first[: next(differences, len(second))]


def _last_call(stdout: bytes) -> str:
    headers = _CALL_HEADER.findall(stdout)
    return f" in {headers[-1].decode(errors='replace')}" if headers else ""


def _keep(failures: list[Failure], directory: Path, destination: Path) -> None:
    destination.mkdir(parents=True, exist_ok=True)
    for stale in destination.glob("reproduce-*.sh"):
        stale.unlink()
    shutil.copy(directory / SOURCE, destination)
    for number, failure in enumerate(failures, 1):
        script = destination / f"reproduce-{number}.sh"
        script.write_text(_script(failure))
        script.chmod(0o755)


def _script(failure: Failure) -> str:
    """A shell script that exits with 0 only once the failure is gone."""
    notes = [failure.headline, *failure.stderr.splitlines()[:STDERR_LINES_KEPT]]
    lines = ["#!/bin/sh", *(f"# {note}" for note in notes)]
    lines += ["set -e", 'cd "$(dirname "$0")"']
    outputs = []
    for command in failure.commands:
        lines.append(shlex.join(command))
        if len(command) == 1:
            outputs.append(f"{command[0]}.out")
            lines[-1] += f" > {outputs[-1]}"
    if len(outputs) == 2:
        lines.append(shlex.join(["cmp", *outputs]))
    return "\n".join(lines) + "\n"
