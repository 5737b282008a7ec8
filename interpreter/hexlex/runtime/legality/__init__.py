"""Which actions are legal, and why one is not.

An action's parameters are chosen from left to right. `menu` tests each `forbid` as soon as the
arguments that it needs are known, and looks no further than the question requires, so an offer of a
million whole actions is never listed. That is done with no trace. Only when an action is refused
does `refusals` run its tests again on the record, to collect the `reasons`.
"""
