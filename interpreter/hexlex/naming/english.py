"""The little English that makes sentences of names, and leaves other scripts alone."""

from __future__ import annotations

import re
from collections.abc import Iterable

from hexlex.core.wording import joined

PREPOSITIONS = frozenset(
    """about across after against along around at before behind between beyond by during for from
    in inside into near of off on onto out outside over through to towards under via with within
    without""".split()  # noqa: SIM905
)
_STOPS, _PAUSES = ".!?\u3002\uff01\uff1f", ",:;\u3001\uff0c\uff1a\uff1b"
_UNSPACED = re.compile("[\u3000-\u30ff\u3400-\u9fff\uff00-\uffef]")
_ADJECTIVE = re.compile(
    r"fed|led|\w*(..ed|ble|ful|less|ive|ile|ous)|(\w{3,}ing)|empty|full|free|due|open|clear|alive|dead|worn"
    r"|safe|ready|elite|shaken|broken|hidden|frozen|fresh|spent|lost|adjacent|friendly|legal|valid"
    r"|steady|neutral|present|heavy|light|wet|dry|dark|alone|high|low"
)
_NOT_A_NOUN = re.compile(
    r"\w*(..ed|able)|worth|spent|lost|taken|due|best|nearest|next|left|in|is|has|can|may"
)
_ABBREVIATIONS = re.compile(r"\b(hq|dr|drm|mp|vp|zoc|crt|los|ap)(s?)\b")


def spaced(name: str) -> str:
    """`to_hit_number` as "to hit number"."""
    words = " ".join(name.replace("_", " ").split()) or name
    return _ABBREVIATIONS.sub(lambda found: found[1].upper() + found[2], words)


def is_unspaced(text: str) -> bool:
    """Whether it is in a script that puts no spaces between words."""
    return bool(_UNSPACED.search(text))


def is_whole(text: str) -> bool:
    """Whether it ends as a sentence does, or as a part of one that runs on."""
    return text.rstrip('"\u201d\u300d').endswith(tuple(_STOPS + _PAUSES))


def runs_on(text: str) -> bool:
    return text.endswith(tuple(_PAUSES))


def capitalised(text: str) -> str:
    """A label such as `a1` or `vN5` stays as it is."""
    first = re.match(r"\w*", text)
    is_a_word = first and first[0].isalpha() and first[0].islower()
    return text[0].upper() + text[1:] if is_a_word else text


def ended(text: str, last: str = "") -> str:
    """With a full stop, unless it has one. `last` goes just before that."""
    if not is_whole(text):
        text += "\u3002" if is_unspaced(text[-1:]) else "."
    if not last:
        return text
    body = text.rstrip(_STOPS + _PAUSES)
    return f"{body}{'' if is_unspaced(text[-1:]) else ' '}{last}{text[len(body) :]}"


def run_together(texts: Iterable[str]) -> str:
    return "".join(each + ("" if is_unspaced(each[-1:]) else " ") for each in texts).rstrip()


def listed(texts: Iterable[str], conjunction: str | None = None, unspaced: bool = False) -> str:
    items = list(texts)
    if conjunction is None and not unspaced:
        return joined(items, most=None)
    comma = "\u3001" if unspaced else ", "
    if len(items) < 2 or conjunction is None:
        return comma.join(items)
    joint = conjunction if unspaced else f" {conjunction.strip()} "
    return comma.join(items[:-1]) + joint + items[-1]


def is_adjective(words: list[str]) -> bool:
    """Whether "it is ..." can be said of these words: "shaken", "in play", "open to supply"."""
    if words[-1] in PREPOSITIONS:
        return False
    if words[1:] in (["up"], ["down"]):
        return True
    starts_so = words[0] in PREPOSITIONS or _ADJECTIVE.fullmatch(words[0])
    linked = len(words) == 1 or PREPOSITIONS.intersection(words[:2])
    return bool(starts_so and linked)


def is_noun(words: list[str]) -> bool:
    """Whether "the ..." can be said of them."""
    return not (
        words[-1] in PREPOSITIONS
        or words[0] in PREPOSITIONS - {"to"}
        or _NOT_A_NOUN.fullmatch(words[-1])
        or (words[0] in ("is", "has", "can", "may"))
    )


def says_something(name: str) -> bool:
    """Unlike `u` or `to`."""
    return name not in PREPOSITIONS and (len(name) > 2 or not name.isascii())


def ends_in_s(word: str) -> bool:
    """As a plural does, or a verb after "it"."""
    return len(word) > 2 and word.endswith("s") and not word.endswith(("ss", "us", "is"))


def be(noun: str) -> str:
    """ "is" or "are", by the last word before any preposition or relative clause."""
    words, links = noun.split(), PREPOSITIONS | {"that", "which", "where", "who"}
    end = next((at for at, each in enumerate(words) if at > 1 and each in links), len(words))
    return "are" if words and ends_in_s(words[end - 1]) else "is"


def plain_verb(verb: str) -> str:
    """ "crosses" as "cross"."""
    if verb.endswith("ies") and len(verb) > 4:
        return verb[:-3] + "y"
    return verb[:-2] if verb.endswith(("sses", "ches", "shes", "xes", "oes")) else verb[:-1]


def article(noun: str) -> str:
    return f"{'an' if re.match('[aeio]|u(?!ni)|HQ', noun) else 'a'} {noun}"


def unended(text: str) -> str:
    """A sentence as a clause, for use inside another."""
    body = text.rstrip(_STOPS + _PAUSES)
    is_common = body != text and re.match(r"(The|An?|It|There|No) ", body)
    return body[0].lower() + body[1:] if is_common else body
