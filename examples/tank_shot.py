"""Ask a ruleset questions from Python: `python examples/tank_shot.py`."""

import hexlex

rules = hexlex.load("aslsk3")

shot = rules.explain("shoot(tiger, t34, VTT, AP)", position="tiger-shot", dice=[1, 2, 6, 3])
print(shot.text(depth=1))
print(f"\nThe result is {shot.value}, by way of {', '.join(shot.citations)}.")

for citation in shot.assumed:
    section = rules.cite(citation)
    print(f"[{citation}] {section.title} is assumed, and {len(section.examples)} examples use it.")

board = rules.graph("tiger-shot")
grain = [label for label, terrain in board.nodes(data="terrain") if terrain == "grain"]
print(f"The map has {len(board)} hexes, with grain in {', '.join(grain)}.")

results = rules.test()
print(f"{results.passed} worked examples pass, and {results.failed} fail.")
