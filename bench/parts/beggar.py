"""Beggar-My-Neighbour deals a second, against plain byte queues (the gains need two idle cores)"""

import json
import shutil

from measure import Bench, print_table

DEALS = 150_000_000
BASELINE_DEALS = 1_000_000


def run(bench: Bench) -> None:
    stats = [str(bench.programs / "referee-gen"), "beggar", "stats", f"--deals={DEALS}", "--format=json"]
    ways = {"one thread": [*stats, "--threads=1"], "two threads": [*stats, "--threads=2"]}
    if (mpirun := shutil.which("mpirun")) and (bench.programs / "referee-mpi.so").exists():
        ways["two MPI processes"] = [mpirun, "-n", "2", "--allow-run-as-root", "--oversubscribe", *ways["one thread"]]
    base, *ours = bench.in_turns(["baseline_byte_queues", BASELINE_DEALS], *ways.values())
    timings = dict(zip(ways, ours))
    one = timings["one thread"]
    if abs(json.loads(one.output)["mean_tricks"] - float(base.output)) > 0.15:
        raise SystemExit("the baseline and referee-gen disagree on the mean length")
    if any(timing.output != one.output for timing in timings.values()):
        raise SystemExit("threads or processes changed the result")
    rates = {"plain byte queues": BASELINE_DEALS / base.seconds}
    rates |= {f"stats, {name}": DEALS / timing.seconds for name, timing in timings.items()}
    rows = [
        [name, rate / 1e6, rate / rates["plain byte queues"], rate * one.seconds / DEALS]
        for name, rate in rates.items()
    ]
    print_table(["(52,4), dealing included", "Million deals a second", "Times the baseline", "Times one thread"], rows)
