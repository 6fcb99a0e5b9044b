"""One run of mutagram on a subject, with what it cost."""

import json
import os
import subprocess
import sys
import tempfile
import time
from dataclasses import dataclass, replace
from pathlib import Path
from typing import IO, Any

from subjects import SUBJECTS, TARGET, root

BINARY = TARGET / "release" / "mutagram"

Mutant = dict[str, Any]
Row = dict[str, object]

# What makes a measurement end with a failing status.
failures: list[str] = []


@dataclass(frozen=True)
class Run:
    mutants: list[Mutant]
    # User and system time of mutagram and of all that it started.
    cpu: float
    wall: float
    # The peak resident size of mutagram's own process.
    megabytes: float

    def having(self, *statuses: str) -> list[Mutant]:
        return [mutant for mutant in self.mutants if mutant["status"] in statuses]

    @property
    def compiled(self) -> list[Mutant]:
        return self.having("killed", "timeout", "live", "unreached")

    @property
    def switched(self) -> list[Mutant]:
        return [mutant for mutant in self.mutants if mutant["via"] == "switch"]


def peak_megabytes(pid: int) -> float:
    lines = Path(f"/proc/{pid}/status").read_text().splitlines()
    return next((int(line.split()[1]) / 1024 for line in lines if line.startswith("VmHWM")), 0.0)


def measured(folder: Path, arguments: list[str], output: IO[bytes]) -> Run:
    """Without its mutants, which are in `output`."""
    with tempfile.TemporaryDirectory() as state, tempfile.TemporaryFile() as log:
        started, megabytes = time.monotonic(), 0.0
        process = subprocess.Popen([BINARY, "-C", folder, *arguments, "--state", state], stdout=output, stderr=log)
        # The kernel's own peak for a child includes the child's children, so it is read while it runs.
        while (ended := os.wait4(process.pid, os.WNOHANG))[0] == 0:
            megabytes = max(megabytes, peak_megabytes(process.pid))
            time.sleep(0.02)
        process.returncode = os.waitstatus_to_exitcode(ended[1])
        if process.returncode != 0:
            log.seek(0)
            sys.exit(f"error: mutagram ended with {process.returncode}:\n{log.read().decode()[-3000:]}")
    output.seek(0)
    return Run([], ended[2].ru_utime + ended[2].ru_stime, time.monotonic() - started, megabytes)


def mutagram(command: str, name: str, *flags: str) -> Run:
    print(f"{name}: mutagram {command} {' '.join(flags)[:60]}", file=sys.stderr)
    with tempfile.TemporaryFile() as output:
        run = measured(root(name), [command, "--format", "json", *SUBJECTS[name].flags, *flags], output)
        return replace(run, mutants=json.load(output)["mutants"])


def listed(folder: Path, *flags: str) -> tuple[int, Run]:
    """Only the number of mutants, for a list that is too long to hold."""
    with tempfile.TemporaryFile() as output:
        run = measured(folder, ["list", *flags], output)
        return sum(1 for _ in output), run


def operator_sets() -> dict[str, set[str]]:
    operators = json.loads(subprocess.check_output([BINARY, "operators", "--format", "json"]))["operators"]
    names = {name for operator in operators for name in operator["sets"]}
    return {name: {operator["id"] for operator in operators if name in operator["sets"]} for name in names}


def only(mutants: list[Mutant], operators: str) -> tuple[str, ...]:
    return ("--operators", operators, "--only", ",".join(mutant["id"] for mutant in mutants))


def outcome(mutant: Mutant) -> str:
    return {"timeout": "killed", "unreached": "live"}.get(mutant["status"], str(mutant["status"]))


def differences(name: str, auto: Run, rebuild: Run) -> int:
    """Counts the mutants on which the two do not agree, and notes each as a failure."""
    pairs = zip(auto.mutants, rebuild.mutants, strict=True)
    differing = [(a, b) for a, b in pairs if (a["id"], outcome(a)) != (b["id"], outcome(b))]
    failures.extend(f"{name}: {a['id']} is {a['status']} by auto, {b['status']} by rebuild" for a, b in differing)
    return len(differing)
