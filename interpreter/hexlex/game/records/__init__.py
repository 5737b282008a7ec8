"""Game records: writing them, reading them and playing them again.

A record holds the starting position, a hash of each part of the rules (`fingerprints`), and each
answer with a checksum of the state that it led to. To replay one, `editions` picks the rules that
its hashes fit best, and `replay` gives the answers in turn. At the first step that is refused or
leads to another state, it blames the changed sections that had a part in that step.
"""
