"""Measurements of the class-level operators."""

import hashlib
import shutil
import tempfile
from collections.abc import Iterator
from pathlib import Path

from runs import Mutant, Row, Run, differences, listed, mutagram, only, operator_sets
from subjects import SUBJECTS, root

LINES = 500_000


def lot(mutant: Mutant) -> bytes:
    return hashlib.sha256(mutant["id"].encode()).digest()


def compiling(name: str, sample: int) -> Iterator[Row]:
    """The share of each class-level operator's mutants that compile, from at most SAMPLE of each (0: all)."""
    made = mutagram("list", name, "--operators", "class").mutants
    sets = operator_sets()
    by_operator = {one: [m for m in made if one in m["operators"]] for one in sorted(sets["class"])}
    drawn = {one: sorted(own, key=lot)[: sample or None] for one, own in by_operator.items() if own}
    chosen = only([m for own in drawn.values() for m in own], "class") if sample else ("--operators", "class")
    # All tests are compiled with each mutant; which of them run makes no difference to that.
    run = mutagram("run", name, *chosen, "--test", f"mvn test -Dtest={SUBJECTS[name].quick_test}")
    compiled = {mutant["id"] for mutant in run.compiled}
    share = {one: sum(m["id"] in compiled for m in own) / len(own) for one, own in drawn.items()}
    for one in drawn:
        count, tried = len(by_operator[one]), len(drawn[one])
        yield {"Operator": one, "Mutants": count, "Tried": tried, "Compile": f"{share[one]:.0%}"}
    for whole in ("mujava", "paper"):
        members = sets[whole] & drawn.keys()
        count, tried = (sum(len(groups[one]) for one in members) for groups in (by_operator, drawn))
        weighted = sum(share[one] * len(by_operator[one]) for one in members) / count
        yield {"Operator": f"`{whole}`", "Mutants": count, "Tried": tried, "Compile": f"{weighted:.1%}"}


def class_speed(name: str, sample: int) -> Iterator[Row]:
    """CPU time for each class-level mutant that compiles, and its verdict, against `rebuild` on the same sample."""
    flags = ("--operators", "class", "--sample", str(sample))
    auto, rebuild = (mutagram("run", name, *flags, "--strategy", one) for one in ("auto", "rebuild"))
    each, each_rebuilt = (run.cpu / len(run.compiled) for run in (auto, rebuild))
    yield {
        "`rebuild`": f"{each_rebuilt * 1000:,.0f} ms",
        "`auto`": f"{each * 1000:,.0f} ms, {each_rebuilt / each:.0f} times less",
        "By switch": f"{len(auto.switched)} of {len(auto.compiled)}",
        "Agree": f"{len(auto.mutants) - differences(name, auto, rebuild)} of {len(auto.mutants)}",
    }


def lines(file: Path) -> int:
    return file.read_bytes().count(b"\n")


def listing(files: list[Path], origin: Path) -> tuple[int, Run]:
    with tempfile.TemporaryDirectory() as folder:
        for file in files:
            copy = folder / file.relative_to(origin)
            copy.parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(file, copy)
        return listed(Path(folder), "--operators", "all")


def scale(name: str, _sample: int) -> Iterator[Row]:
    """`list --operators all` on 500,000 lines, and on every tenth file of them."""
    origin, files, total = root(name), [], 0
    for file in sorted(origin.rglob("*.java"), key=lambda path: (path.relative_to(origin).parts[0] != "java", path)):
        if total < LINES:
            files.append(file)
            total += lines(file)
    # By size, so that each tenth has its share of the large files.
    files.sort(key=lines)
    tenth = None
    for part in (files[4::10], files):
        count, run = listing(part, origin)
        tenth = tenth or run.cpu
        yield {
            "Lines": f"{sum(map(lines, part)):,}",
            "Mutants": f"{count:,}",
            "CPU time": f"{run.cpu:.1f} s, {run.cpu / tenth:.1f} times the first",
            "Memory": f"{run.megabytes:,.0f} MB",
        }
