"""What each release wrote and answered, and the tests that hold later code to it.

`user/` is a user's folder of rulesets and drafts. `uses.py` puts hexlex to work on it as a user's
scripts would. `1/` has the records that release 1 wrote, and the `patterns` of its answers.
`pin.py` adds such a folder for the next release.
"""
