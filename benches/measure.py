"""Measures mutagram on real projects, and prints the tables of docs/measurements.md."""

import argparse
import sys
from collections.abc import Callable

from runs import Mutant, mutagram, only
from subjects import SUBJECTS

TUNED = ["cjson", "libcsv", "libyaml", "commons-cli", "commons-csv"]
# A published study of higher-order mutants counted these in Commons CLI 1.4.
PUBLISHED = {"LCR": 80, "AOR.swap": 108}

Row = dict[str, object]
failures: list[str] = []


def outcome(mutant: Mutant) -> str:
    return {"timeout": "killed", "unreached": "live"}.get(mutant["status"], str(mutant["status"]))


def speed(name: str, sample: int) -> Row:
    """CPU time for each mutant that compiles, against `rebuild` in the same run."""
    # The first run also fills Maven's and the file system's caches. Its cost is not charged to `rebuild`.
    mutagram("run", name, "--strategy", "rebuild", "--sample", "0")
    set_up = mutagram("run", name, "--strategy", "rebuild", "--jobs", "1", "--sample", "0")
    rebuild = mutagram("run", name, "--strategy", "rebuild", "--jobs", "1", "--sample", str(sample))
    each_rebuilt = (rebuild.cpu - set_up.cpu) / len(rebuild.compiled)
    whole = mutagram("run", name)
    switched = whole if whole.switched == whole.compiled else mutagram("run", name, *only(whole.switched))
    each, each_switched = whole.cpu / len(whole.compiled), switched.cpu / len(switched.switched)
    return {
        "`rebuild`": f"{each_rebuilt * 1000:,.0f} ms",
        "By switch": f"{each_switched * 1000:.1f} ms, {each_rebuilt / each_switched:.0f} times less",
        "Whole run": f"{each * 1000:.1f} ms, {each_rebuilt / each:.0f} times less",
        "Wall time": f"{whole.wall:.0f} s for {len(whole.compiled):,}",
        "Own memory": f"{whole.megabytes:.0f} MB",
    }


def agreement(name: str, sample: int) -> Row:
    """Whether `auto` and `rebuild` give the same verdicts."""
    auto, rebuild = (mutagram("run", name, "--sample", str(sample), "--strategy", one) for one in ("auto", "rebuild"))
    pairs = zip(auto.mutants, rebuild.mutants, strict=True)
    differing = [(a, b) for a, b in pairs if (a["id"], outcome(a)) != (b["id"], outcome(b))]
    failures.extend(f"{name}: {a['id']} is {a['status']} by auto, {b['status']} by rebuild" for a, b in differing)
    return {"Agree": f"{len(auto.mutants) - len(differing)} of {len(auto.mutants)}"}


def whole_run(name: str, _sample: int) -> Row:
    """A run with no choice of mutants or strategy."""
    run = mutagram("run", name)
    stillborn = len(run.having("stillborn"))
    return {
        "Mutants": f"{len(run.mutants):,}",
        "Not built": len(run.having("skipped")),
        "Stillborn": f"{stillborn / (stillborn + len(run.compiled)):.1%}",
        "By switch": f"{len(run.switched) / len(run.compiled):.1%}",
        "Score": f"{len(run.having('killed', 'timeout')) / len(run.compiled):.1%}",
    }


def counts(name: str, _sample: int) -> Row:
    """The counts that have been published."""
    found = {operator: len(mutagram("list", name, "--operators", operator).mutants) for operator in PUBLISHED}
    if name == "commons-cli" and found != PUBLISHED:
        failures.append(f"{name}: {found}, where {PUBLISHED} was published")
    return {f"`{operator}`": count for operator, count in found.items()}


# Each with its usual subjects and sample.
MEASUREMENTS: dict[str, tuple[Callable[[str, int], Row], list[str], int]] = {
    "speed": (speed, ["cjson", "commons-cli"], 20),
    "agreement": (agreement, TUNED, 200),
    "whole": (whole_run, list(SUBJECTS), 0),
    "counts": (counts, ["commons-cli"], 0),
}


def main() -> None:
    about = "\n".join(f"  {name}: {entry[0].__doc__}" for name, entry in MEASUREMENTS.items())
    parser = argparse.ArgumentParser("benches/run", description=about, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("measurement", choices=MEASUREMENTS, nargs="?", default="speed")
    parser.add_argument("--subject", choices=SUBJECTS, action="append", help="may be repeated")
    parser.add_argument("--sample", type=int, help="how many mutants are rebuilt")
    arguments = parser.parse_args()
    measure, usual, sample = MEASUREMENTS[arguments.measurement]
    for number, name in enumerate(arguments.subject or usual):
        row = {"Subject": SUBJECTS[name].title, **measure(name, arguments.sample or sample)}
        if number == 0:
            print(f"| {' | '.join(row)} |\n|{'---|' * len(row)}")
        print(f"| {' | '.join(map(str, row.values()))} |", flush=True)
    if failures:
        sys.exit("\n".join(failures))


if __name__ == "__main__":
    main()
