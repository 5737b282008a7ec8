"""From sentences to paragraphs: cut to a bounded length, cited, and run together."""

from __future__ import annotations

from hexlex.checker.model import Section
from hexlex.core.wording import counted
from hexlex.naming import english
from hexlex.naming.names import cited
from hexlex.render.paragraphs import unwrapped
from hexlex.render.words.sentences import OWN_CITATION, Sentence
from hexlex.render.words.story import sentences_of
from hexlex.runtime.trace import Node, nodes

MOST_SENTENCES = 30
_SLACK = 3  # To say that so few are left out would save nothing.
_SHORTEST_PARAGRAPH = 3
_LONGEST_QUOTATION = 300  # In characters.


def told(
    trace: Node, focus: Node | None = None, answer: str = "", most: int = MOST_SENTENCES
) -> list[str]:
    """A trace's story, a paragraph to each text."""
    sentences = sentences_of(trace, focus, answer)
    return paragraphs(_cut(sentences, focus, most)) + _rule_behind(sentences, focus)


def _rule_behind(sentences: list[Sentence], focus: Node | None) -> list[str]:
    """A story that only repeats the line that was asked about quotes its section instead."""
    if not focus and len(sentences) == 1 and isinstance(sentences[0].node, nodes.OfferNode):
        focus = sentences[0].node
    section = focus.section if focus else None
    others = (each for each in sentences if each.node is not focus)
    has_a_reason = any(each.section or isinstance(each.node, nodes.CallNode) for each in others)
    has_a_reason |= any(each.has_a_reason for each in sentences)
    if has_a_reason or not (section and section.prose):
        return []
    prose = unwrapped(section.prose)
    if len(prose) > _LONGEST_QUOTATION:
        prose = prose[:_LONGEST_QUOTATION].rsplit(" ", 1)[0] + " …"
    return [f"{section.label}: “{prose}”"]


def _cut(sentences: list[Sentence], focus: Node | None, most: int) -> list[Sentence]:
    """The deepest working goes first, and then the middle; or else what is far from the focus."""
    if len(sentences) <= most + _SLACK:
        return sentences
    centre = next((at for at, each in enumerate(sentences) if focus and each.node is focus), None)

    def remoteness(at: int) -> tuple[int, int]:
        if centre is not None:
            return 0, centre - at if at <= centre else 4 * (at - centre)
        return sentences[at].rank, min(at, 2 * (len(sentences) - at))

    kept = set(sorted(range(len(sentences)), key=remoteness)[:most])
    found: list[Sentence] = []
    for at, sentence in enumerate(sentences):
        if at in kept:
            found.append(sentence)
        elif sentence.rank == 0 and not (found and found[-1].text == "…"):
            found.append(Sentence("…", opens_paragraph=True))
    rest = counted(len(sentences) - most, "lesser step")
    return [*found, Sentence(f"this leaves out {rest}", opens_paragraph=True)]


def paragraphs(sentences: list[Sentence]) -> list[str]:
    """A section is cited where it starts to apply, at the end of the sentence."""
    found: list[list[str]] = [[]]
    current: Section | None = None
    owed: list[Section] = []
    goes_on = False
    for at, sentence in enumerate(sentences, 1):
        if sentence.opens_paragraph and len(found[-1]) >= _SHORTEST_PARAGRAPH and not goes_on:
            found.append([])
        text, section = " ".join(sentence.text.split()), sentence.section
        if not text or text == "…":
            found[-1] += [text] * bool(text)
            continue
        if section and section is not current:
            owed += [section] * (cited(section) not in text and section not in owed)
            current = section
        if OWN_CITATION in text:
            text, owed = text.replace(OWN_CITATION, "".join(f" {cited(each)}" for each in owed)), []
        if not section and text.endswith("]"):
            current = None
        if not (goes_on or sentence.is_verbatim):
            text = english.capitalised(text)
        goes_on = english.runs_on(text) and at < len(sentences)
        if not goes_on:
            body = english.unended(text) if english.runs_on(text) else text
            owed = [] if text.endswith("]") else owed
            text, owed = english.ended(text[:1] + body[1:], "".join(map(cited, owed))), []
        found[-1].append(text)
    return [english.run_together(each) for each in found if each]
