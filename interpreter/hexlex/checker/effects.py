"""Checking `do` and `offer`, and who a decision belongs to."""

from __future__ import annotations

from hexlex.checker import ir, types
from hexlex.checker.calls import check_loosely, routine_arguments
from hexlex.checker.expressions import Expressions
from hexlex.checker.model import Routine
from hexlex.checker.scope import Environment
from hexlex.checker.signatures import match_arguments
from hexlex.core.effort import spend
from hexlex.core.source import Span
from hexlex.core.wording import suggest
from hexlex.syntax import tree


def find_routine(
    environment: Environment, name: tree.Word, categories: tuple[str, ...], advice: str
) -> Routine | None:
    """The routine of this name. `advice` is for when it is of none of the categories."""
    routines = environment.rulebook.routines
    routine, wanted = routines.get(name.text), " or ".join(categories)
    if routine is None:
        known = [each.name for each in routines.values() if each.category in categories]
        suggestion = suggest(
            name.text, known, f"declare it with `{categories[0]} {name.text}(...)`"
        )
        environment.unknown(
            "unknown-name", name, f"no {wanted} is called `{name.text}`", suggestion
        )
    elif routine.category not in categories:
        article = "an" if routine.category == "action" else "a"
        message = f"`{name.text}` is {article} {routine.category}, and no {wanted}"
        environment.report.error("wrong-category", message, name.span, advice)
        return None
    return routine


def check_player(checker: Expressions, node: tree.Expression) -> ir.Expression:
    return _as_player(checker, checker.check(node, checker.rulebook.players), or_none=False)


def _as_player(checker: Expressions, player: ir.Expression, *, or_none: bool) -> ir.Expression:
    if players := checker.rulebook.players:
        return checker.coerce(player, types.optional(players) if or_none else players)
    player = player if or_none else checker.present(player)
    if isinstance(types.present(player.type), types.Enum) or player.type == types.NONE:
        return player
    suggestion = "declare an enum of the players, and name it under `players` in ruleset.yaml"
    return checker.mismatch(player, "a player", suggestion)


def check_winners(checker: Expressions, node: tree.Expression) -> ir.Expression:
    """A player, `none`, or a list of players."""
    players = checker.rulebook.players
    value = checker.check(node, players and _hint_for(node, players))
    if isinstance(value.type, types.List):
        item = players or types.present(value.type.item)
        if isinstance(item, types.Enum) or item is types.NOTHING:
            listed = checker.coerce(value, types.List(item))
            return ir.Builtin(node.span, types.optional(item), "victors", [listed])
    return _as_player(checker, value, or_none=True)


def check_audience(checker: Expressions, node: tree.Expression | None) -> ir.Expression | None:
    """A `seen by`, as a list of players."""
    if node is None:
        return None
    checker.rulebook.has_secrets = True
    if not (players := secrecy_players(checker.environment, node.span)):
        return ir.broken(node.span)
    value = checker.check(node, _hint_for(node, players))
    if isinstance(types.present(value.type), types.List):
        return checker.coerce(value, types.List(players))
    if value.type == types.NONE:
        return checker.mismatch(value, "a player or a list of them", "nobody is written `{}`")
    return ir.Make(node.span, types.List(players), [checker.coerce(value, players)])


def secrecy_players(environment: Environment, span: Span) -> types.Enum | None:
    """Reports that the manifest names none."""
    if not environment.rulebook.players and not environment.unreadable:
        advice = "declare an enum of them, and name it under `players` in ruleset.yaml"
        environment.report.error("no-players", "a secret needs the game's players", span, advice)
    return environment.rulebook.players


def check_effect(
    checker: Expressions, node: tree.Do | tree.Offer, replacing: Routine | None = None
) -> ir.Do | ir.Offer | None:
    if isinstance(node, tree.Offer):
        return _offer(checker, node)
    call, advice = node.call, "a rule is called without `do`"
    routine = find_routine(checker.environment, call.name, ("procedure", "action"), advice)
    if routine is None:
        check_loosely(checker, call)
        return None
    arguments = routine_arguments(checker, call, routine)
    result = ir.Local("", routine.result or types.BROKEN)
    return ir.Do(node.span, result, routine, arguments, original=routine is replacing)


def _hint_for(node: tree.Expression, players: types.Type) -> types.Type:
    is_listed = any(isinstance(each, tree.ListOf | tree.Comprehension) for each in _results(node))
    return types.List(players) if is_listed else players


def _results(node: tree.Expression) -> list[tree.Expression]:
    """The parts of an expression that its value is made of."""
    if isinstance(node, tree.Conditional):
        return [*_results(node.then), *_results(node.otherwise)]
    return (
        [*_results(node.left), *_results(node.right)] if isinstance(node, tree.Binary) else [node]
    )


def _offer(checker: Expressions, node: tree.Offer) -> ir.Offer:
    offered = [_offered(checker, each) for each in node.actions]
    player = check_player(checker, node.player)
    finish = checker.require(node.finish, types.BOOL) if node.finish else None
    actions = [each for each in offered if each]
    return ir.Offer(node.span, ir.Local("", types.BOOL), actions, player, node.once, finish)


def _offered(checker: Expressions, node: tree.Name | tree.Call) -> ir.Offered | None:
    call = (
        node
        if isinstance(node, tree.Call)
        else tree.Call(node.span, tree.Word(node.span, node.text), [])
    )
    advice = "only actions are offered; run a procedure with `do`"
    action = find_routine(checker.environment, call.name, ("action",), advice)
    if action is None:
        return None
    spend(len(action.parameters) + len(action.signature) // 10, node.span)
    names = [name for name, _ in action.parameters]
    by_name = all(argument.name for argument in call.arguments)
    report = checker.environment.report
    given = match_arguments(report, call, names, names if by_name else (), action.signature) or {}
    fixed = [
        checker.require(given[name], wanted)
        if name in given and not isinstance(given[name], tree.Hole)
        else None
        for name, wanted in action.parameters
    ]
    return ir.Offered(node.span, action, fixed)
