"""The module that componentize-py runs, once, while the game is built."""

from vitrine import _loading
from vitrine._exports import Behaviour, Game

__all__ = ["Behaviour", "Game"]

_loading.load_game()
