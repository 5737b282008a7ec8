"""`python -m benchmarks [NAME...]` prints the tables of docs/performance.md and proofreading.md."""

import platform
import sys

from benchmarks import examples, games, growth, hosting, prose, rows, strength, witnesses

ROWS = rows.ROWS | games.ROWS


def main(wanted: list[str]) -> None:
    known = [*ROWS, "growth", "examples", "hosting", "prose", "strength", "witnesses"]
    if unknown := set(wanted) - set(known):
        sys.exit(f"no benchmark is called {', '.join(unknown)}; use one of {', '.join(known)}")
    print(f"{platform.python_implementation()} {platform.python_version()}, {platform.machine()}\n")
    print("| Work | Peer | hexlex | Its time | Ratio | Goal |\n|---|---|---|---|---|---|")
    for name, make in ROWS.items():
        for row in make() if name in wanted or not wanted else ():
            print(row.measure(), flush=True)
    if "growth" in wanted or not wanted:
        growth.report()
    if "examples" in wanted or not wanted:
        examples.report()
    if "hosting" in wanted:
        hosting.report()
    if "prose" in wanted:
        prose.report()
    if "strength" in wanted:
        strength.report()
    if "witnesses" in wanted:
        witnesses.report()


main(sys.argv[1:])
