"""The only place where a why-not becomes words.

A sentence says what cannot be done, then the facts that make it so (`sentences`). Each fact is a
clause (`clauses`), about values and expressions that are called by their authors' names (`terms`).
"""

from hexlex.runtime.why_not.wording.sentences import Sentence, sentences

__all__ = ["Sentence", "sentences"]
