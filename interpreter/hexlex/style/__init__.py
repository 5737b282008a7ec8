"""How a position should look, before anything is drawn.

`stylesheet` reads a ruleset's `style.yaml`, whose conditions and labels are expressions of the
language itself (`formulas`). `overlays` finds what to show on top: the places that an expression
gives, or that a trace mentions. A style never affects a result.
"""
