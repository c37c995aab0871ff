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

from .configurations import SOURCE, Tools
from .experiment import RECORD, Command, Experiment, Recipe, is_run
from .mix import Mix
from .remarks import Remarks, read_remarks

# Far above the usual times, so that a busy machine causes no failure.
TIME_LIMIT_SECONDS = 60
STDERR_LINES_KEPT = 60
NOT_WEFT = "fault of the generator or of LLVM: "

_RUN_COUNTS = re.compile(r"(\w+): fast runs (\d+), original runs (\d+)")
_CALL_HEADER = re.compile(rb"\n=== ((?:kernel|round)[^\n]*)\n")


@dataclass
class Build:
    """What Weft did in one configuration that gave the right output."""

    group: str
    remarks: Remarks
    # By kernel.
    fast_runs: Counter[str]
    original_runs: Counter[str]
    # Of the slowest command that loads the plugin.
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


def run_trial(seed: int, mix: Mix, tools: Tools, keep: Path, is_self_check: bool) -> Outcome:
    experiment = mix.experiment(seed, tools, is_self_check)
    outcome = Outcome(seed, labels=experiment.labels)
    with tempfile.TemporaryDirectory(prefix="weft-fuzz-") as name:
        directory = Path(name)
        (directory / SOURCE).write_text(experiment.text)
        _Trial(experiment, directory, outcome).run(is_self_check)
        if outcome.failures:
            outcome.kept_in = keep / f"seed-{seed}"
            _keep(outcome.failures, directory, outcome.kept_in)
    return outcome


class _Trial:
    def __init__(self, experiment: Experiment, directory: Path, outcome: Outcome) -> None:
        self._experiment = experiment
        self._directory = directory
        self._outcome = outcome
        self._expected = b""

    def run(self, is_self_check: bool) -> None:
        try:
            self._expected = [self._execute(each) for each in self._experiment.baseline][-1].stdout
        except _Failed as failed:
            self._fail("fault of the generator: without Weft, ", failed, [])
            return
        if is_self_check:
            self._check_generator()
            return
        for recipe in self._experiment.recipes:
            try:
                self._outcome.builds.append(self._test(recipe))
            except _Failed as failed:
                blame = "" if self._passes(recipe.control) else NOT_WEFT
                self._fail(f"{blame}{recipe.group}: ", failed, recipe.commands)

    def _fail(self, opening: str, failed: _Failed, commands: list[Command]) -> None:
        commands = self._experiment.baseline + commands
        self._outcome.failures.append(Failure(f"{opening}{failed}", failed.stderr, commands))

    def _check_generator(self) -> None:
        for how, commands in self._experiment.self_checks.items():
            try:
                self._follow(commands)
            except _Failed as failed:
                self._fail(f"{NOT_WEFT}{how}, ", failed, commands)

    def _follow(self, commands: list[Command]) -> list[_Result]:
        """Executes them, and compares the output of each run with the baseline's."""
        results: list[_Result] = []
        for command in commands:
            result = self._execute(command)
            if is_run(command):
                _compare(result.stdout, self._expected, "".join(each.stderr for each in results))
            results.append(result)
        return results

    def _test(self, recipe: Recipe) -> Build:
        for stale in self._directory.glob(f"{RECORD}*"):
            stale.unlink()
        results = self._follow(recipe.commands)
        seconds = max(
            result.seconds
            for command, result in zip(recipe.commands, results)
            if any("pass-plugin=" in word for word in command)
        )
        counts = _RUN_COUNTS.findall(results[-1].stderr)
        if not counts:
            raise _Failed("the program did not report its run counts", results[-1].stderr)
        fast = Counter({kernel: int(runs) for kernel, runs, _ in counts})
        original = Counter({kernel: int(runs) for kernel, _, runs in counts})
        records = sorted(self._directory.glob(f"{RECORD}*"))
        remarks = read_remarks("".join(each.read_text(errors="replace") for each in records))
        return Build(recipe.group, remarks, fast, original, seconds)

    def _passes(self, commands: list[Command]) -> bool:
        try:
            self._follow(commands)
        except _Failed:
            return False
        return True

    def _execute(self, command: Command) -> _Result:
        name = Path(command[-1 if is_run(command) else 0]).name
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
    baseline = None
    for command in failure.commands:
        lines.append(shlex.join(command))
        if is_run(command):
            output = f"{command[-1]}.out"
            lines[-1] += f" > {output}"
            lines += [f"cmp {baseline} {output}"] if baseline else []
            baseline = baseline or output
    return "\n".join(lines) + "\n"
