"""One run of mutagram on a subject, with what it cost."""

import json
import os
import subprocess
import sys
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from subjects import SUBJECTS, TARGET, root

BINARY = TARGET / "release" / "mutagram"

Mutant = dict[str, Any]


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


def mutagram(command: str, name: str, *flags: str) -> Run:
    print(f"{name}: mutagram {command} {' '.join(flags)[:60]}", file=sys.stderr)
    with tempfile.TemporaryDirectory() as state, tempfile.TemporaryFile() as output, tempfile.TemporaryFile() as log:
        arguments = [str(BINARY), "-C", str(root(name)), command, "--state", state, "--format", "json"]
        started, megabytes = time.monotonic(), 0.0
        process = subprocess.Popen([*arguments, *SUBJECTS[name].flags, *flags], stdout=output, stderr=log)
        # The kernel's own peak for a child includes the child's children, so it is read while it runs.
        while (ended := os.wait4(process.pid, os.WNOHANG))[0] == 0:
            megabytes = max(megabytes, peak_megabytes(process.pid))
            time.sleep(0.02)
        process.returncode = os.waitstatus_to_exitcode(ended[1])
        if process.returncode != 0:
            log.seek(0)
            sys.exit(f"error: mutagram ended with {process.returncode}:\n{log.read().decode()[-3000:]}")
        output.seek(0)
        cpu = ended[2].ru_utime + ended[2].ru_stime
        return Run(json.load(output)["mutants"], cpu, time.monotonic() - started, megabytes)


def only(mutants: list[Mutant]) -> tuple[str, ...]:
    return ("--operators", "default", "--only", ",".join(mutant["id"] for mutant in mutants))
