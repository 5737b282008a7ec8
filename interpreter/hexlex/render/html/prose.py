"""An author's prose: paragraphs, lists, `code`, and citations made into links."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping
from itertools import groupby

from hexlex.checker.model import Section
from hexlex.core.citations import normal_citation
from hexlex.render.html.links import to_section
from hexlex.render.html.markup import Content, Html, group, separated, tag
from hexlex.render.paragraphs import unwrapped

_MARKED = re.compile(
    r"`(?P<code>[^`]+)`|\[(?P<cited>[^\[\]]{1,200})\]"
    r"|(?<![A-Za-z0-9.])(?P<bare>[A-Z]?[0-9]++(?:\.[0-9]++)++)(?![A-Za-z])"
)
# "1.5" may be a number, so it is a link only where the words around it say that it is a rule.
_BEFORE_A_CITATION = re.compile(r"(\b(see|also|rules?|sections?|cases?|cf\.)|§) ?$", re.IGNORECASE)
_AFTER_A_CITATION = re.compile(" ?(を?参照|項|節)")
_OPENERS, _CLOSERS = ("(", "\uff08"), (")", "\uff09")
_BULLET = re.compile(r"[-*•] +|[・●] *")
_NUMBERED = re.compile(r"(\(?[0-9]{1,2}\)|\(?[a-z]\)|[0-9]{1,2}\.(?= )|[①-⑳]) *")
_KANA = re.compile("[\u3041-\u30fa]")
_KANA_A_SECTION = 5


def language_of(text: str, sections: int) -> str:
    """Browsers need to be told of Japanese, or they draw its characters as Chinese."""
    return "ja" if len(_KANA.findall(text)) > _KANA_A_SECTION * sections else "en"


class ProseWriter:
    def __init__(self, sections: Mapping[str, Section]) -> None:
        self._sections = sections
        texts = (f"{each.title} {each.prose}" for each in sections.values())
        self._words = {word for text in texts for word in re.findall("[A-Za-z]{2,}", text)}

    def readable(self, name: str) -> str:
        """A name from the code as a heading, with the capitals that the prose gives its words."""
        words = (
            word.upper() if word.upper() in self._words and word not in self._words else word
            for word in re.split(r"(?<=[^\W_])[-_]+(?=[^\W_])", name)
        )
        text = " ".join(words)
        return text[:1].upper() + text[1:]

    def paragraphs(self, text: str) -> Html:
        return group(self._blocks(each) for each in re.split(r"\n[ \t]*\n", text) if each.strip())

    def line(self, text: str) -> Html:
        text, at = unwrapped(text), 0
        parts: list[Content] = []
        for match in _MARKED.finditer(text):
            parts += [text[at : match.start()], self._marked(match)]
            at = match.end()
        return group(parts, text[at:])

    def citations(self, inside: str) -> Html:
        """What stands between square brackets, with each known citation a link."""
        return group("[", separated(map(self._citation, inside.split(",")), ","), "]")

    def _citation(self, text: str) -> Content:
        section = self._sections.get(normal_citation(text))
        margin = text[: len(text) - len(text.lstrip())]
        return [margin, to_section(section, text.lstrip())] if section else text

    def _marked(self, match: re.Match[str]) -> Content:
        if match["code"]:
            return tag("code", match["code"])
        if match["cited"]:
            return self.citations(match["cited"])
        return self._citation(match[0]) if _reads_as_a_citation(match) else match[0]

    def _blocks(self, paragraph: str) -> Iterator[Html]:
        for is_list, run in groupby(_items(paragraph), key=lambda item: bool(item[0])):
            if is_list:
                items = (tag("li", tag("span.marker", at), self.line(text)) for at, text in run)
                yield tag("ul.items", items)
            else:
                yield from (tag("p", self.line(text)) for _, text in run)


def _reads_as_a_citation(match: re.Match[str]) -> bool:
    text, (start, end) = match.string, match.span()
    before = text[max(start - 12, 0) : start]
    return bool(
        match[0].count(".") > 1
        or match[0][0].isalpha()
        or _BEFORE_A_CITATION.search(before)
        or _AFTER_A_CITATION.match(text, end)
        or (before.endswith(_OPENERS) and text.startswith(_CLOSERS, end))
    )


def _items(paragraph: str) -> list[tuple[str, str]]:
    """Each list item with its marker, after any opening text, which has none."""
    lines = [line.strip() for line in paragraph.strip().split("\n")]
    markers = [_BULLET.match(line) or _NUMBERED.match(line) for line in lines]
    # One alone is more likely a sentence that was broken before a dash or a number.
    if sum(map(bool, markers)) < 2:
        return [("", paragraph)]
    items: list[tuple[str, list[str]]] = []
    for line, marker in zip(lines, markers, strict=True):
        if marker:
            items.append(("•" if marker.re is _BULLET else marker[1], [line[marker.end() :]]))
        elif items:
            items[-1][1].append(line)
        else:
            items.append(("", [line]))
    return [(marker, "\n".join(texts)) for marker, texts in items]
