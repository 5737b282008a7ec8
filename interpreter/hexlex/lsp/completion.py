"""What may be typed next. It goes by the tokens before the cursor, since the line is unfinished."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from hexlex.checker import types
from hexlex.checker.builtins import BUILTINS
from hexlex.checker.searches import PARTS_OF_A_ROUTE
from hexlex.core.diagnostics import HexlexError
from hexlex.core.folding import folded_in_place
from hexlex.core.source import Span
from hexlex.lsp.hover import builtin_signature, summary
from hexlex.lsp.index import parameters_of
from hexlex.lsp.snapshot import Snapshot
from hexlex.lsp.surroundings import Surroundings
from hexlex.lsp.symbols import ROUTINES, TYPES, VALUES, Declaration, Symbol
from hexlex.lsp.tables import pieces_among, table_types
from hexlex.lsp.unfinished import AMENDING, TRIGGERING, tokens_of
from hexlex.syntax import tree
from hexlex.syntax.grammar import Token

_MARKS = ("assumed:", "inferred:", "reveals:", "source:", "option:", "replaces:", "when:")
_TIMINGS = ("before", "after", "instead of", "at start of", "at end of")
_SECRECY = ("hide", "show")
_DECLARATIONS = (*ROUTINES, *TYPES, *VALUES, *AMENDING, *_TIMINGS, *_SECRECY, "always", "say")
_STATEMENTS = "let set return do roll draw choose offer note victory pass if elif else for while"
_STATEMENTS += " match case during cancel together"
_IN_EXPRESSIONS = "and or not in at if else for true false none supposing"
_CLAUSES = {
    **dict.fromkeys(AMENDING, "to by when despite before after it"),
    **dict.fromkeys(TRIGGERING, "when it changes despite before after"),
    **dict.fromkeys(_SECRECY, "except from to when despite"),
    "action": "from by seen with",
    **dict.fromkeys(("var", "kind"), "per"),
}
_IN_STATEMENTS = "from by seen where to once finish when some pool digits"
_NAMING = (*ROUTINES, *TYPES, *VALUES, "let", "roll", "draw", "choose", "some", "for")
_PLAIN_TYPES = ("int", "number", "bool", "text", "list of", "Place", "Edge", "Route")
_MOST_PLACES = 2_000


@dataclass(frozen=True)
class Suggestion:
    """`category` is a declaring keyword, a symbol's space, "keyword", "builtin" or "place"."""

    label: str
    category: str
    detail: str = ""
    insert: str = ""


@dataclass
class Completion:
    replaces: Span
    offers: list[Suggestion]
    is_partial: bool = False


def complete(snapshot: Snapshot, cursor: Span) -> Completion:
    line = Span(cursor.source, cursor.source.offset(cursor.line), cursor.start)
    text = folded_in_place(line.text)

    def tail(pattern: str) -> Span:
        # Matched backwards, since a search from the front would be quadratic in a long line.
        found = re.match(pattern, text[::-1])
        return Span(cursor.source, cursor.start - (found.end() if found else 0), cursor.start)

    word, ruleset = tail(r"\w*"), snapshot.typed
    if mark := re.fullmatch(r"(option|source) *: *(not +)?([\w-]*)", text):
        latest = snapshot.loaded or ruleset
        known = latest.files.sources if latest else {}
        if latest and mark[1] == "option":
            known = latest.rulebook.option_texts()
        offers = [Suggestion(name, "option", about) for name, about in known.items()]
        return Completion(tail(r"[\w-]*"), offers)
    if mark := re.fullmatch(r"option *: *(?:not +)?(\w+) *= *\w*", text):
        return Completion(word, _option_values(snapshot, mark[1]))
    if re.match(r"[>\[0-9]|(assumed|inferred|reveals|source) *:", text):
        return Completion(word, [])
    if word.start == line.start:
        return Completion(word, _keywords([*_DECLARATIONS, *_MARKS]))
    around = Surroundings(cursor, ruleset)
    if text.lstrip().startswith("|"):
        return Completion(word, [] if "#" in text else _cells(snapshot, around))
    before = _code_before(Span(cursor.source, line.start, word.start))
    if before is None or around.keyword in ("assumed", "inferred", "reveals"):
        return Completion(word, [])
    if any(token.text == "[" for token in before):
        typed = tail(r"(?:[^\[,]*[^\[,\s])?")
        return Completion(typed, _offers(snapshot.index.all_of("section")))
    if before and before[-1].text == "@":
        places = [each for each in _places(snapshot) if each.startswith(word.text)]
        offers = [Suggestion(each, "place") for each in places[:_MOST_PLACES]]
        return Completion(word, offers, is_partial=True)
    if word.text[:1].isdigit():
        return Completion(word, [])
    return Completion(word, list(dict.fromkeys(_names(snapshot, around, before, word))))


def _code_before(line: Span) -> list[Token] | None:
    """The line's tokens so far, or None within a comment or within a text but not its braces."""
    tokens = tokens_of(line)
    if quote := next((each for each in tokens if each.text == '"'), None):
        inside = Span(line.source, quote.span.end, line.end)
        brace = re.search(r"(?<![\\{])\{([^{}]*)$", inside.text)
        return _code_before(inside.part(brace.start(), brace.end())) if brace else None
    rest = line.source.text[tokens[-1].span.end if tokens else line.start : line.end]
    return None if "#" in folded_in_place(rest) else tokens


def _keywords(words: Iterable[str]) -> list[Suggestion]:
    return [Suggestion(word, "keyword") for word in words]


def _offers(declarations: Iterable[Declaration]) -> list[Suggestion]:
    return [Suggestion(each.symbol.name, each.category, summary(each)) for each in declarations]


def _names(
    snapshot: Snapshot, around: Surroundings, before: list[Token], word: Span
) -> list[Suggestion]:
    index, texts = snapshot.index, [token.text for token in before]
    last = texts[-1] if texts else ""
    starts_item = bool(before) and before[0].span.column == 1
    if starts_item and len(texts) == 1 and last in _SECRECY:
        return _offers(index.all_of("var", "kind"))
    if (
        last == "."
        and starts_item
        and texts[0] in ("after", *_SECRECY)
        and texts[2::2] == ["(", ")"]
    ):
        return _fields(snapshot, around, before[3:4])
    if last == ".":
        return _fields(snapshot, around, before[:-1])
    if starts_item and len(texts) == 1 and last in AMENDING:
        on_actions = ("action",) if last in ("forbid", "permit") else ()
        return _targets(index.all_of("rule", "table", *on_actions), word)
    if starts_item and texts in (["before"], ["after"], ["instead", "of"]):
        return _targets(index.all_of("procedure", "action"), word)
    if last == "do":
        return _offers(index.all_of("procedure", "action"))
    if _lists_actions(texts, around.keyword):
        return _offers(index.all_of("action")) + _keywords(["to"] * (last not in ("offer", ",")))
    if last == "per" or texts == ["during"] or (starts_item and texts[::2] == ["at", "of"]):
        return _offers(index.all_of("period"))
    if starts_item and texts[::2] == ["piece", ":"] and len(texts) == 3:
        return _offers(index.all_of("kind"))
    if _wants_a_type(texts, around.keyword, starts_item):
        declared = _offers(index.all_of(*TYPES))
        return declared + _keywords(set(_PLAIN_TYPES) - {each.label for each in declared})
    if around.keyword == "enum" or (last in _NAMING and (len(texts) == 1 or last == "for")):
        return _keywords(["some"] * (last == "choose"))
    if not texts and around.keyword in ("kind", "record"):
        return _keywords(["var"] * (around.keyword == "kind"))
    has_block = around.keyword in ("rule", "procedure", "action", *TRIGGERING)
    words = [_IN_EXPRESSIONS, _CLAUSES.get(around.keyword, "")]
    if has_block and not starts_item:
        words += [_IN_STATEMENTS, _STATEMENTS if last in ("", ":") else "do offer"]
    return [*_values(snapshot, around), *_keywords(" ".join(words).split())]


def _option_values(snapshot: Snapshot, name: str) -> list[Suggestion]:
    nodes = (each.node for each in snapshot.index.declared(Symbol("global", name)))
    enums = {each.type.span.code for each in nodes if isinstance(each, tree.Option)}
    return _offers(each for each in snapshot.index.all_of("member") if each.symbol.owner in enums)


def _lists_actions(texts: list[str], keyword: str) -> bool:
    starter = "with" if keyword == "action" and "with" in texts else "offer"
    if starter not in texts:
        return False
    listed = texts[texts.index(starter) :]
    return listed.count("(") == listed.count(")") and "to" not in listed and ":" not in listed


def _wants_a_type(texts: list[str], keyword: str, starts_item: bool) -> bool:
    if texts[-1:] == ["->"] or texts[-2:] == ["list", "of"]:
        return True
    if keyword == "kind" and texts[-1:] == ["is"]:
        return True
    if texts[-1:] != [":"]:
        return False
    is_parameter = len(texts) == 2 or texts[-3:-2] in (["("], [","], ["let"])
    is_field = keyword in ("kind", "record") and not (starts_item and len(texts) <= 5)
    is_parameter &= texts[0] not in ("else", "case", "when")
    return keyword in ("var", "option") or is_field or is_parameter


def _targets(routines: list[Declaration], word: Span) -> list[Suggestion]:
    """With their parameters, which an amendment must repeat, unless those are there already."""
    if re.match(r"\w*\(", word.source.text[word.end : word.end + 200]):
        return _offers(routines)
    offers = []
    for each in routines:
        name, parameters = each.symbol.name, (word.text for word in parameters_of(each.node))
        offers.append(
            Suggestion(name, each.category, summary(each), f"{name}({', '.join(parameters)})")
        )
    return offers


def _values(snapshot: Snapshot, around: Surroundings) -> Iterator[Suggestion]:
    for name, type_ in reversed(around.locals.items()):
        yield Suggestion(name, "local", "" if type_ is types.BROKEN else str(type_))
    declared = snapshot.index.all_of("rule", "search", "table", *VALUES, "member", *TYPES)
    yield from _offers(declared)
    hidden = {each.symbol.name for each in declared if each.category != "member"}
    for name in BUILTINS.keys() - hidden:
        yield Suggestion(name, "builtin", builtin_signature(name))


def _fields(snapshot: Snapshot, around: Surroundings, before: list[Token]) -> list[Suggestion]:
    """Those of what stands before the dot; of every type, where that cannot be told."""
    owner, members = _operand(before), snapshot.index.all_of("member")
    name = owner[0].text if len(owner) == 1 else ""
    if name not in around.locals and (own := [m for m in members if m.symbol.owner == name]):
        return _offers(own)
    type_ = types.present(around.type_of(owner))
    if type_ is types.BROKEN:
        return [] if name[:1].isdigit() else _offers(snapshot.index.all_of("field"))
    if not isinstance(type_, types.Structure):
        return []
    fields = type_.fields
    for kind in around.narrowings(name):
        fields = fields | kind.fields
    found = {each.name: str(each.type) for each in fields.values()}
    if snapshot.typed and type_ is snapshot.typed.rulebook.route:
        found |= PARTS_OF_A_ROUTE
    return [Suggestion(name, "field", detail) for name, detail in found.items()]


def _operand(tokens: list[Token]) -> list[Token]:
    """The name, call or bracket that the tokens end in, with the chain of fields that led to it."""
    at, depth = len(tokens), 0
    while at:
        at -= 1
        depth += (tokens[at].text in (")", "}")) - (tokens[at].text in ("(", "{"))
        if depth > 0 or not at:
            continue
        this, earlier = tokens[at], tokens[at - 1]
        is_call = (
            this.text == "(" and earlier.type == "WORD" and earlier.span.end == this.span.start
        )
        if not is_call and "." not in (this.text, earlier.text):
            break
    return tokens[at:]


def _cells(snapshot: Snapshot, around: Surroundings) -> list[Suggestion]:
    held, index = table_types(around.routine) if around.routine else set(), snapshot.index
    pieces = pieces_among(snapshot.typed.rulebook if snapshot.typed else None, held)
    members = [each for each in index.all_of("member") if each.symbol.owner in held]
    return _offers([*members, *(it for it in index.all_of("piece") if it.symbol.name in pieces)])


def _places(snapshot: Snapshot) -> list[str]:
    ruleset = snapshot.loaded or snapshot.typed
    try:
        boards = [ruleset.atlas[name].board for name in ruleset.files.maps] if ruleset else []
    except HexlexError:
        return []
    labels = dict.fromkeys(label for board in boards for label in board.names)
    return [label if re.fullmatch(r"\w+", label) else f'"{label}"' for label in labels]
