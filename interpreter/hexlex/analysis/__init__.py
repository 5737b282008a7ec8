"""The services: each answers one kind of question about a ruleset, as data.

All of them work by answering the one machine's requests. An explanation or a worked example answers
from a script, `odds` gives every answer in turn, and `simulation` answers at random. `inference`
and the mutants of `examples` change the rules a little and run the examples again. The commands,
the workbench and the Python API call the same functions here, and `render` words the results.
"""
