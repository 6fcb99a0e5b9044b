"""Measures mutagram on real projects, and prints the tables of docs/measurements.md."""

import argparse
import sys
from collections.abc import Callable, Iterator

from class_level import class_speed, compiling, scale
from runs import Row, differences, failures, mutagram, only
from subjects import SUBJECTS

TUNED = ["cjson", "libcsv", "libyaml", "commons-cli", "commons-csv"]
# A published study of higher-order mutants counted these in Commons CLI 1.4.
PUBLISHED = {"LCR": 80, "AOR.swap": 108}


def speed(name: str, sample: int) -> Iterator[Row]:
    """CPU time for each mutant that compiles, against `rebuild` in the same run."""
    # The first run also fills Maven's and the file system's caches. Its cost is not charged to `rebuild`.
    mutagram("run", name, "--strategy", "rebuild", "--sample", "0")
    set_up = mutagram("run", name, "--strategy", "rebuild", "--jobs", "1", "--sample", "0")
    rebuild = mutagram("run", name, "--strategy", "rebuild", "--jobs", "1", "--sample", str(sample))
    each_rebuilt = (rebuild.cpu - set_up.cpu) / len(rebuild.compiled)
    whole = mutagram("run", name)
    switched = whole if whole.switched == whole.compiled else mutagram("run", name, *only(whole.switched, "default"))
    each, each_switched = whole.cpu / len(whole.compiled), switched.cpu / len(switched.switched)
    yield {
        "`rebuild`": f"{each_rebuilt * 1000:,.0f} ms",
        "By switch": f"{each_switched * 1000:.1f} ms, {each_rebuilt / each_switched:.0f} times less",
        "Whole run": f"{each * 1000:.1f} ms, {each_rebuilt / each:.0f} times less",
        "Wall time": f"{whole.wall:.0f} s for {len(whole.compiled):,}",
        "Own memory": f"{whole.megabytes:.0f} MB",
    }


def agreement(name: str, sample: int) -> Iterator[Row]:
    """Whether `auto` and `rebuild` give the same verdicts."""
    auto, rebuild = (mutagram("run", name, "--sample", str(sample), "--strategy", one) for one in ("auto", "rebuild"))
    yield {"Agree": f"{len(auto.mutants) - differences(name, auto, rebuild)} of {len(auto.mutants)}"}


def whole_run(name: str, _sample: int) -> Iterator[Row]:
    """A run with no choice of mutants or strategy."""
    run = mutagram("run", name)
    stillborn = len(run.having("stillborn"))
    yield {
        "Mutants": f"{len(run.mutants):,}",
        "Not built": len(run.having("skipped")),
        "Stillborn": f"{stillborn / (stillborn + len(run.compiled)):.1%}",
        "By switch": f"{len(run.switched) / len(run.compiled):.1%}",
        "Score": f"{len(run.having('killed', 'timeout')) / len(run.compiled):.1%}",
    }


def counts(name: str, _sample: int) -> Iterator[Row]:
    """The counts that have been published."""
    found = {operator: len(mutagram("list", name, "--operators", operator).mutants) for operator in PUBLISHED}
    if name == "commons-cli" and found != PUBLISHED:
        failures.append(f"{name}: {found}, where {PUBLISHED} was published")
    yield {f"`{operator}`": count for operator, count in found.items()}


# Each with its usual subjects and sample.
MEASUREMENTS: dict[str, tuple[Callable[[str, int], Iterator[Row]], list[str], int]] = {
    "speed": (speed, ["cjson", "commons-cli"], 20),
    "agreement": (agreement, TUNED, 200),
    "whole": (whole_run, [*TUNED, "strsim", "semver-rust", "inflection", "semver-python"], 0),
    "counts": (counts, ["commons-cli"], 0),
    "compiling": (compiling, ["commons-cli", "commons-csv", "commons-lang"], 40),
    "class-speed": (class_speed, ["commons-cli"], 200),
    "scale": (scale, ["jdk"], 0),
}


def main() -> None:
    about = "\n".join(f"  {name}: {entry[0].__doc__}" for name, entry in MEASUREMENTS.items())
    parser = argparse.ArgumentParser("benches/run", description=about, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("measurement", choices=MEASUREMENTS, nargs="?", default="speed")
    parser.add_argument("--subject", choices=SUBJECTS, action="append", help="may be repeated")
    parser.add_argument("--sample", type=int, help="how many mutants are rebuilt, or tried for each operator")
    arguments = parser.parse_args()
    measure, usual, sample = MEASUREMENTS[arguments.measurement]
    sample = sample if arguments.sample is None else arguments.sample
    names = arguments.subject or usual
    rows = ({"Subject": SUBJECTS[name].title, **row} for name in names for row in measure(name, sample))
    for number, row in enumerate(rows):
        if number == 0:
            print(f"| {' | '.join(row)} |\n|{'---|' * len(row)}")
        print(f"| {' | '.join(map(str, row.values()))} |", flush=True)
    if failures:
        sys.exit("\n".join(failures))


if __name__ == "__main__":
    main()
