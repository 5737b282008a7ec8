"""`python -m benchmarks [NAME...]` prints the tables of docs/performance.md."""

import platform
import sys

from benchmarks import growth, rows


def main(wanted: list[str]) -> None:
    if unknown := set(wanted) - {*rows.ROWS, "growth"}:
        sys.exit(
            f"no benchmark is called {', '.join(unknown)}; use {', '.join(rows.ROWS)} or growth"
        )
    print(f"{platform.python_implementation()} {platform.python_version()}, {platform.machine()}\n")
    print("| Work | Peer | hexlex | Its time | Ratio | Goal |\n|---|---|---|---|---|---|")
    for name, make in rows.ROWS.items():
        for row in make() if name in wanted or not wanted else ():
            print(row.measure(), flush=True)
    if "growth" in wanted or not wanted:
        growth.report()


main(sys.argv[1:])
