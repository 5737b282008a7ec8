"""The only place where a why-not becomes words.

A sentence says what cannot be done, then the facts that make it so (`sentences`). Each fact is a
clause (`clauses`) about some expressions (`terms`). The words for a rule, a field or a value come
from `hexlex.naming`, and so from the author's phrases where there are any.
"""

from hexlex.runtime.why_not.wording.sentences import Sentence, sentences

__all__ = ["Sentence", "sentences"]
