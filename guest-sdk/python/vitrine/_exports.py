"""The component's exports, which drive the game's classes."""

import functools
from collections.abc import Callable
from typing import Any, ParamSpec, TypeVar

from wit_world import exports
from wit_world.imports import log, types

from . import _failures, _json, _registry, _system
from ._entity import stage

P = ParamSpec("P")
R = TypeVar("R")

# Stands for the game itself in the list that `states` is given.
THE_GAME = 0


@functools.cache
def the_game() -> Any:
    """Made on first use, when the host can be called."""
    _system.begin_run()
    return _registry.games[0]() if _registry.games else None


def export(function: Callable[P, R]) -> Callable[P, R]:
    """Logs what was printed, and ends the run with the traceback of an exception."""

    def guarded(*args: P.args, **kwargs: P.kwargs) -> R:
        try:
            the_game()
            result = function(*args, **kwargs)
        except BaseException as error:
            _system.flush_output()
            log.fail(_failures.describe(error))
            raise
        _system.flush_output()
        return result

    return guarded


def call(target: object, method: str, *args: object) -> None:
    if (found := getattr(target, method, None)) is not None:
        found(*args)


class Game(exports.Game):
    @export
    def init(self) -> None:
        call(the_game(), "init")

    @export
    def update(self) -> None:
        stage.stream()
        call(the_game(), "update")

    @export
    def draw(self) -> None:
        call(the_game(), "draw")

    def invariants(self) -> list[str]:
        return [name for name, _ in _registry.invariants]

    @export
    def holds(self, invariant: int) -> bool:
        _, holds = _registry.invariants[invariant]
        return bool(holds(the_game()))


class Behaviour(exports.Behaviour):
    def kinds(self) -> list[str]:
        return [name for name, _ in _registry.kinds]

    @export
    def construct(self, entities: list[types.Newborn]) -> None:
        # These are of scene 0, which the game's `__init__` may have replaced already.
        stage.construct_all(entities, 0)
        stage.begin()

    @export
    def update(self, entities: list[int]) -> None:
        game = the_game()
        number = stage.number
        for id in entities:
            if stage.number != number:
                break
            call(stage.behaviours.get(id), "update", stage.entity(id), game)

    @export
    def states(self, entities: list[int]) -> str:
        if entities == [THE_GAME]:
            return state(the_game())
        return "".join(state(stage.behaviours.get(id)) + "\n" for id in entities)


def state(behaviour: object) -> str:
    attributes = _json.attributes(behaviour)
    try:
        return _json.write(attributes) if attributes else ""
    except (TypeError, RecursionError) as error:
        raise TypeError(f"in the state of {type(behaviour).__name__}: {error}") from None
