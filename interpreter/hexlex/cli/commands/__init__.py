"""One module for each command. A command parses its flags, calls one service and renders.

The method of the same name in `api.rulesets` calls the same service:

    check      analysis.checkup              odds       analysis.odds.report
    test       analysis.examples.suite       infer      analysis.inference.inferrer
    explain    analysis.explanation          simulate   analysis.simulation.running
    cite       analysis.references           map        render.svg.maps
    book       render.html.book              play       game.session
    diff       analysis.comparison.report    find       analysis.witnesses.finding
    kit        render.kit.document
"""
