#!/usr/bin/env python3
"""Measures the scale of ratings, on which `UCI_Elo` and the named levels rest.

measure  rates every skill against the anchor, and writes the engine's table and the docs that show it
check    plays three values of UCI_Elo against 200 more, and writes the gaps into the docs

Build the program again between the two. The games are kept in --out, in a folder for each build of the
program. The same command goes on from there, and so does one that asks for more games.
"""

import argparse
import hashlib
import json
import math
import os
import re
import shutil
import sys
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from cluster import INTERRUPTED, Failure, positive, run, write_whole

ANCHOR_RATING = 1000
TOP_NODES = 100_000
NOVICE = 1
MASTER = 20
# Each skill meets this many below it. The farthest takes about one point in six.
NEIGHBOURS = 3
# Above this skill a game soon takes far longer, so each skill plays a share of the games of the one below.
LAST_CHEAP_SKILL = 14
DEARER_SHARE = 0.75
# The anchor seldom scores even against skill 0, so that pairing needs many times the games. They are quick.
ANCHOR_FACTOR = 15
CHECKED_TENTHS = (1, 4, 6)
CHECKED_GAP = 200
GAUNTLET_OPPONENTS = 5


@dataclass(frozen=True)
class Player:
    name: str
    words: list[str]


ANCHOR = Player("anchor", ["arg=anchor"])


def at_skill(skill: int) -> Player:
    return Player(f"skill{skill}", [f"option.Skill Level={skill}"])


def at_elo(elo: int) -> Player:
    return Player(f"elo{elo}", ["option.UCI_LimitStrength=true", f"option.UCI_Elo={elo}"])


class Arena:
    """Plays with a copy of the program, so that a new build meanwhile changes nothing."""

    def __init__(self, program: str, out: Path, cores: int) -> None:
        original = Path(shutil.which(program) or program)
        self.folder = out.resolve() / hashlib.sha256(original.read_bytes()).hexdigest()[:12]
        self.folder.mkdir(parents=True, exist_ok=True)
        self.program = self.folder / original.name
        if not self.program.exists():
            shutil.copy(original, self.folder / "draft")
            (self.folder / "draft").replace(self.program)
        self.cores = cores
        self.files: list[Path] = []

    def report(self, *words: str) -> dict[str, Any]:
        output = run([str(self.program), *words, "--json"]).stdout
        return dict(json.loads(output.splitlines()[-1]))

    def play(self, first: Player, second: Player, games: float) -> dict[str, Any]:
        """Each pairing has openings of its own."""
        self.files.append(self.folder / f"{first.name}-{second.name}.pdn")
        words = ["match", "--each", f"cmd={self.program}", f"nodes={TOP_NODES}", "timeout=600"]
        for player in (first, second):
            words += ["--engine", f"name={player.name}", *player.words]
        words += ["--rounds", str(math.ceil(games / 2)), "--seed", str(len(self.files))]
        report = self.report(*words, "--concurrency", str(self.cores), "--out", str(self.files[-1]))
        if any(row["forfeits"] for row in report["standings"]):
            raise Failure(f"a game in {self.files[-1]} was forfeited")
        score = f"+{report['wins']} ={report['draws']} -{report['losses']}"
        print(f"{first.name} against {second.name}: {score}", file=sys.stderr)
        return report

    def elo_range(self) -> tuple[int, int]:
        options = run([str(self.program)], b"uci\n").stdout.decode()
        found = re.search(r"name UCI_Elo .* min (\d+) max (\d+)", options)
        if found is None:
            raise Failure("the program has no option UCI_Elo")
        return int(found[1]), int(found[2])


def measure(arena: Arena, games: int, root: Path) -> None:
    arena.play(at_skill(0), ANCHOR, ANCHOR_FACTOR * games)
    for skill in range(1, MASTER + 1):
        share = DEARER_SHARE ** max(skill - LAST_CHEAP_SKILL, 0)
        for lower in range(max(skill - NEIGHBOURS, 0), skill):
            arena.play(at_skill(skill), at_skill(lower), share * games)
    report = arena.report("rate", *map(str, arena.files), "--anchor", f"{ANCHOR.name}={ANCHOR_RATING}")
    by_name = {row["name"]: row for row in report["standings"]}
    rows = [by_name[at_skill(skill).name] for skill in range(MASTER + 1)]
    if any(row["rating_margin"] is None for row in rows):
        raise Failure("a clean sweep leaves some ratings unbounded; give more --games")
    ratings = in_order([row["rating"] for row in rows])
    if len(set(ratings)) < len(ratings):
        print("warning: some skills share a rating; more --games would part them", file=sys.stderr)
    names = named_skills(ratings)
    write_whole(root / "src/core/engine/scale.rs", engine_table(ratings, names).encode())
    table = docs_table(ratings, [row["rating_margin"] for row in rows], names)
    write_section(
        root / "docs/ratings.md", "scale", f"{table}\n\nThis fit is to {report['total_games']:,} games."
    )
    write_section(root / "docs/engines.md", "gauntlet", gauntlet(ratings))


def in_order(fitted: list[float]) -> list[int]:
    """A higher skill is never the weaker. Neighbours that chance has put out of order share their mean."""
    groups: list[list[float]] = []
    for rating in fitted:
        groups.append([rating])
        while len(groups) > 1 and mean(groups[-2]) > mean(groups[-1]):
            last = groups.pop()
            groups[-1] += last
    return [round(mean(group)) for group in groups for _ in group]


def mean(ratings: list[float]) -> float:
    return sum(ratings) / len(ratings)


def named_skills(ratings: list[int]) -> dict[str, int]:
    """The two middle levels lie nearest to the thirds of the way from Novice to Master."""

    def nearest(thirds: int) -> int:
        wanted = ratings[NOVICE] + (ratings[MASTER] - ratings[NOVICE]) * thirds / 3
        return min(range(NOVICE + 1, MASTER), key=lambda skill: abs(ratings[skill] - wanted))

    return {"Novice": NOVICE, "Amateur": nearest(1), "Strong": nearest(2), "Master": MASTER}


def engine_table(ratings: list[int], names: dict[str, int]) -> str:
    rows = "".join(f"    {rating}, // {skill}\n" for skill, rating in enumerate(ratings))
    return f"""\
//! The scale of ratings, as `scripts/scale.py measure` has measured and written it.

/// The rating of each skill in `corners`.
pub(super) const RATINGS: [u32; {len(ratings)}] = [
{rows}];
/// The nodes for a move at which the last skill has its rating.
pub(super) const TOP_NODES: u64 = {TOP_NODES:_};
pub(super) const AMATEUR: u8 = {names["Amateur"]};
pub(super) const STRONG: u8 = {names["Strong"]};
"""


def docs_table(ratings: list[int], margins: list[float], names: dict[str, int]) -> str:
    levels = {skill: f"`{name}`" for name, skill in names.items()}
    lines = ["| Skill | Rating | Level |", "|---|---|---|"]
    for skill, (rating, margin) in enumerate(zip(ratings, margins, strict=True)):
        lines.append(f"| {skill} | {rating} ± {margin:.0f} | {levels.get(skill, '')} |")
    return "\n".join(lines)


def gauntlet(ratings: list[int]) -> str:
    """A command whose opponents have round ratings, spread over the whole scale."""
    lowest = math.ceil(ratings[0] / 100)
    highest = math.floor(ratings[-1] / 100)
    lines = [
        "ugolki match --tournament gauntlet --rounds 50 --seed 1 --concurrency 2 --each cmd=ugolki",
        "--engine name=mine cmd=scripts/starter_engine.py depth=2",
        f"--engine name=anchor arg=anchor depth=1 --anchor anchor={ANCHOR_RATING}",
    ]
    for index in range(GAUNTLET_OPPONENTS):
        elo = 100 * round(lowest + (highest - lowest) * index / (GAUNTLET_OPPONENTS - 1))
        name, words = at_elo(elo).name, " ".join(at_elo(elo).words)
        lines.append(f"--engine name={name} nodes={TOP_NODES} {words} --anchor {name}={elo}")
    return "```sh\n" + " \\\n    ".join(lines) + "\n```"


def check(arena: Arena, games: int, root: Path) -> None:
    least, most = arena.elo_range()
    lines = ["| `UCI_Elo` | Against | Games | Measured gap |", "|---|---|---|---|"]
    for tenths in CHECKED_TENTHS:
        elo = round(least + (most - least) * tenths / 10)
        report = arena.play(at_elo(elo + CHECKED_GAP), at_elo(elo), games)
        if report["margin"] is None:
            raise Failure("a gap is unbounded; give more --games")
        gap = f"{report['elo']:.0f} ± {report['margin']:.0f}"
        lines.append(f"| {elo + CHECKED_GAP} | {elo} | {report['games']} | {gap} |")
    write_section(root / "docs/ratings.md", "gaps", "\n".join(lines))


def write_section(path: Path, name: str, text: str) -> None:
    """Prints the text, and puts it between the two comments that bear its name."""
    print(text)
    opening = f"<!-- {name}: written by scripts/scale.py -->\n"
    closing = f"<!-- end of {name} -->\n"
    before, _, rest = path.read_text(encoding="utf-8").partition(opening)
    _, found, after = rest.partition(closing)
    if not found:
        raise Failure(f"{path} has no section '{name}'")
    write_whole(path, f"{before}{opening}\n{text}\n\n{closing}{after}".encode())


def main() -> None:
    root = Path(__file__).resolve().parents[1]
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    add = parser.add_argument
    add("task", choices=["measure", "check"])
    add("--games", type=positive, default=400, help="for a pairing; the top skills play fewer (default: 400)")
    add("--cores", type=positive, default=os.cpu_count() or 1, help="games at once (default: one a core)")
    add("--ugolki", default=str(root / "target/release/ugolki"), metavar="PROGRAM")
    add("--out", type=Path, default=root / "target/scale", metavar="FOLDER", help="where the games are kept")
    add(
        "--root",
        type=Path,
        default=root,
        metavar="FOLDER",
        help="the checkout to write to (default: this one)",
    )
    arguments = parser.parse_args()
    task = measure if arguments.task == "measure" else check
    try:
        task(Arena(arguments.ugolki, arguments.out, arguments.cores), arguments.games, arguments.root)
    except (Failure, OSError) as error:
        parser.exit(1, f"error: {error}\n")
    except KeyboardInterrupt:
        parser.exit(INTERRUPTED, "interrupted; the same command goes on from here\n")


if __name__ == "__main__":
    main()
