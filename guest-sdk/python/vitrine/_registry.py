"""The decorators that name a game's class, its kinds and its invariants."""

from collections.abc import Callable
from typing import Any, TypeVar

Class = TypeVar("Class", bound=type)
Marked = TypeVar("Marked", bound=Callable[..., Any])

games: list[type] = []
kinds: list[tuple[str, Callable[..., Any]]] = []
invariants: list[tuple[str, Callable[[Any], object]]] = []


def game(cls: Class) -> Class:
    """Marks the game's class. It may have `init`, `update` and `draw`; it is not traced."""
    if games:
        raise TypeError(f"{games[0].__name__} is already the @vitrine.game; there can be only one")
    games.append(cls)
    return cls


def behaviour(kind: str) -> Callable[[Marked], Marked]:
    """Binds a kind to a class with `start(me)` or `update(me, game)`, or to such a function.

    An instance's public attributes are the entity's traced `state`.
    """
    if not isinstance(kind, str):
        raise TypeError('name the kind, as in @vitrine.behaviour("hero")')

    def bind(marked: Marked) -> Marked:
        kinds.append((kind, marked))
        return marked

    return bind


def invariant(holds: Marked) -> Marked:
    """Marks a method of the game as a rule, checked after each tick of a run that lists it."""
    invariants.append((holds.__name__, holds))
    return holds
