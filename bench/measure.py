"""What the parts of the benchmarks share: timing whole commands, and printing tables."""

import resource
import subprocess
import time
from dataclasses import dataclass, replace
from pathlib import Path
from statistics import median
from typing import Optional, Sequence


@dataclass(frozen=True)
class Timing:
    seconds: float
    cpu_seconds: float
    megabytes: float
    output: str


def _cpu_of_children() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


@dataclass(frozen=True)
class Bench:
    programs: Path
    scratch: Path
    repeats: int
    problems: Optional[Path] = None

    def once(self, program: object, *arguments: object, statuses: Sequence[int] = (0,)) -> Timing:
        """Runs a built program, which must succeed. GNU time starts it: our own child would inherit our peak size."""
        peak = self.scratch / "peak"
        words = ("time", "-q", "-f", "%M", "-o", peak, self.programs / str(program), *arguments)
        command = [str(word) for word in words]
        started, cpu = time.perf_counter(), _cpu_of_children()
        done = subprocess.run(command, capture_output=True, text=True)
        seconds = time.perf_counter() - started
        if done.returncode not in statuses:
            raise SystemExit(f"{' '.join(command[6:])} failed:\n{done.stdout}{done.stderr}")
        return Timing(seconds, _cpu_of_children() - cpu, int(peak.read_text()) * 1024 / 1e6, done.stdout)

    def in_turns(self, *commands: Sequence[object], repeats: Optional[int] = None) -> list[Timing]:
        """The median times of each command. They take turns, so that a slow spell of the machine falls on all alike."""
        rounds = [[self.once(*command) for command in commands] for _ in range(repeats or self.repeats)]
        return [
            replace(runs[0], seconds=median(r.seconds for r in runs), cpu_seconds=median(r.cpu_seconds for r in runs))
            for runs in zip(*rounds)
        ]


def checking(certificate: Path) -> list[object]:
    return ["referee", "check", certificate, "--threads=1"]


def megabytes_of(path: Path) -> float:
    return path.stat().st_size / 1e6


def print_table(header: Sequence[str], rows: Sequence[Sequence[object]]) -> None:
    """As Markdown, with fractions to three figures."""

    def text(cell: object) -> str:
        if isinstance(cell, float):
            return f"{cell:,.0f}" if cell >= 100 else f"{cell:#.3g}"
        return f"{cell:,}" if isinstance(cell, int) else str(cell)

    for row in (header, ["---"] * len(header), *rows):
        print("| " + " | ".join(map(text, row)) + " |")
    print(flush=True)
