"""The odds preview: the exact odds of the roll or the draw that would follow an answer.

The answer is tried on a copy of the machine, as far as the first request of chance. If that lies in
a call with a result, the odds are those of the outermost such call. Otherwise they are the odds of
what would change before the action ends, or before someone has to decide again. A fight for a place
has odds of its own besides.

Decisions may come first, such as a card that either side can play. The odds are then those of the
call with a result whose first roll is still to come, at their worst and best over those decisions.
"""
