"""Running the bodies of a `together` one after another, each as if it were the first.

While a body runs, the state's journal keeps the old value of each thing that it changes. When the
body ends, those values are put back, and what it left is kept among the block's locals. After the
last body, all that they left is joined and written. A thing is some state with its key, or a local
from outside the block.
"""

from __future__ import annotations

from dataclasses import dataclass, field, replace

from hexlex.checker import ir, types
from hexlex.checker.together import Effect
from hexlex.checker.types import Field
from hexlex.core import decks
from hexlex.core.values import Value, brief
from hexlex.runtime.context import Context, RuleError
from hexlex.runtime.sites import Site, SiteKind
from hexlex.runtime.support import library
from hexlex.runtime.support.decks import deck_remove
from hexlex.runtime.trace.nodes import target_text

Items = tuple[Value, ...]
Target = tuple[Field | ir.Local, Value]
_STEPS_A_CHANGE = 4


@dataclass(frozen=True, slots=True)
class Alteration:
    """What one body has done to one thing. `site` is its last `set`.

    `edits` is None once it has done more than add or take. For a list, it has each such step.
    """

    old: Value
    new: Value
    edits: tuple[tuple[Effect, Items], ...] | None
    has_looked: bool
    site: Site = field(compare=False)


# A finished body: its item, and all that it altered.
Sealed = tuple[Value, tuple[tuple[Target, Alteration], ...]]


def begin_body(c: Context, site: Site, item: Value) -> None:
    c.state.keep_journal({})
    c.open(site, (item,))


def alter(c: Context, site: Site, key: Value, old: Value, new: Value, effect: Effect) -> None:
    """Notes a `set` of `site.subject`, if a body is running."""
    if c.state.journal is None:
        return
    target = site.subject, key
    so_far = c.state.journal.get(target) or Alteration(old, old, (), False, site)
    edits = None if effect in (Effect.SETS, Effect.LOOKS) else so_far.edits
    if edits is not None and type(new) is tuple:
        edits += ((effect, _items_of(c, site, effect, old, new)),)
    c.spend(_STEPS_A_CHANGE + (len(edits or ()) >> 4), site)
    has_looked = so_far.has_looked or effect is Effect.LOOKS
    c.state.enter(target, Alteration(so_far.old, new, edits, has_looked, site))


def _is_deck(site: Site) -> bool:
    return isinstance(types.present(site.subject.type), types.Deck)


def _items_of(c: Context, site: Site, effect: Effect, old: Items, new: Items) -> Items:
    """Those that were added or taken."""
    if effect is Effect.ADDS:
        return new[len(old) :]
    if effect is Effect.ADDS_IN_FRONT:
        return new[: len(new) - len(old)]
    if _is_deck(site):
        old, new = decks.contents(old), decks.contents(new)
    return library.remove(c, site, old, new)


def alter_by_reset(c: Context, site: Site) -> None:
    """Notes all that the end of the period `site.name` is about to return to its default."""
    state = c.state
    for each in state.defaults.by_period.get(site.name, ()) if state.journal is not None else ():
        column, default = state.columns[each.number], state.defaults.values[each]
        if column is state.defaults.columns[each]:
            continue
        c.spend(len(column) >> 2, site)
        keys = c.world.members(each.owner) if isinstance(each.owner, types.Kind) else [None]
        for key in column if each.keys else keys:
            if (old := state.read(each, key)) != default:
                alter(c, replace(site, subject=each), key, old, default, Effect.SETS)


def end_body(c: Context, site: Site, item: Value, earlier: Items) -> tuple[Sealed, ...]:
    """Puts the state back, and adds the body to those that are sealed."""
    altered = tuple((c.state.journal or {}).items())
    c.spend(_STEPS_A_CHANGE + (len(earlier) >> 4), site)
    c.state.keep_journal(None)
    c.close(None)
    _write(c, site, {target: each.old for target, each in altered})
    return (*earlier, (item, altered))


def join(c: Context, site: Site, bodies: tuple[Sealed, ...], shared: Items) -> Items:
    """Makes the changes of all the bodies, and gives the values of the block's outer locals.

    `shared` has those values as the block began, and `site.subject` the locals themselves.
    """
    by_target: dict[Target, list[tuple[Value, Alteration]]] = {}
    for item, altered in bodies:
        c.spend(len(altered) * _STEPS_A_CHANGE, site)
        for target, each in altered:
            by_target.setdefault(target, []).append((item, each))
    values = {target: _joined(c, site, target, made) for target, made in by_target.items()}
    _write(c, site, values)
    for (subject, key), made in by_target.items() if c.events is not None else ():
        if isinstance(subject, Field) and values[subject, key] != made[-1][1].new:
            total = Site(SiteKind.CHANGE, subject.name, site.span, site.section, subject)
            c.leaf(total, (key, made[0][1].old), values[subject, key])  # No body has told of it.
    c.close(None)
    return tuple(
        values.get((local, None), old) for local, old in zip(site.subject, shared, strict=True)
    )


def _write(c: Context, site: Site, values: dict[Target, Value]) -> None:
    writes = tuple(
        (subject, key, value)
        for (subject, key), value in values.items()
        if isinstance(subject, Field)
    )
    for each in writes:
        c.state.write(*each)
    if c.events is not None:
        c.leaf(Site(SiteKind.REWRITE, site.kind, site.span), writes, None)


def _joined(c: Context, block: Site, target: Target, made: list[tuple[Value, Alteration]]) -> Value:
    (first, *others), value = made, made[0][1].new
    if not others:
        return value
    name = target_text(target[0].name, target[1])
    if any(each.edits is None for _, each in made):
        setter = next(each for each in made if each[1].edits is None)
        for other in (each for each in made if each is not setter):
            if other[1].new != setter[1].new or other[1].has_looked or setter[1].has_looked:
                raise _conflict(block, name, *sorted([setter, other], key=made.index))
        return value
    for _, each in others:
        value = _edited(c, value, each) if type(value) is tuple else value + each.new - each.old
    if type(value) is not tuple:
        value = library.bounded(c, block, value)
    subject = f"`{name}`, once the changes of all the bodies are made,"
    guard = replace(first[1].site, name=subject, span=block.span, subject=target[0].type)
    return library.guarded(c, guard, value)


def _edited(c: Context, value: Items, alteration: Alteration) -> Items:
    site = alteration.site
    for effect, items in alteration.edits or ():
        if effect is Effect.TAKES:
            value = (deck_remove if _is_deck(site) else library.remove)(c, site, value, items)
        else:
            value = library.join(c, site, *((value, items)[:: 1 if effect is Effect.ADDS else -1]))
    return value


def _conflict(
    block: Site, name: str, first: tuple[Value, Alteration], second: tuple[Value, Alteration]
) -> RuleError:
    (a, one), (b, other) = first, second
    message = f"the bodies for {brief(a)} and {brief(b)} "
    if one.has_looked or other.has_looked:
        message += f"both use the deck `{name}`, whose top cards are the same for both"
        advice = "deal the cards before the block"
    else:
        message += f"disagree on `{name}`: one leaves it {brief(one.new)}, and the other "
        message += brief(other.new)
        advice = "give each body its own state, and settle the matter after the block"
    sections = filter(None, (block.section, one.site.section, other.site.section))
    related = [(block.span, "the bodies are those of this block")]
    if one.site.span != other.site.span:
        related.append((one.site.span, f"this is the line for {brief(a)}"))
    return RuleError("conflict", message, other.site.span, advice, sections, related)
