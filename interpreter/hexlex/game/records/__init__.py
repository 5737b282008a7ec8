"""Game records: writing them, reading them and playing them again.

A record holds the starting position, a hash of each part of the rules (`fingerprints`), each
answer with a checksum of the state that it led to, and the result. To replay one, `editions` picks
the rules that its hashes fit best, and `replay` gives the answers in turn. At the first step that
is refused or leads to another state or result, `blame` names the changed sections that had a part
in that step. A record of version 1 may lack its result, so `blame` also finds the changes that
could have altered it unseen.

After a difference the answers are given once more, and held only to being legal. That is the game
as the present rules *retell* it. To go on from there, one line with the new checksums is added.

`audit` holds the dice to the record's seed, and finds each rewind past one.
"""
