"""Uses the wrappers of the `vitrine` package. The first scene chooses what it does."""

import pictures
import values
import vitrine
from vitrine import scene


@vitrine.game
class Wrappers:
    def init(self) -> None:
        if scene.name() == "values":
            values.check()
        else:
            self.picture = pictures.BY_SCENE[scene.name()]()

    def draw(self) -> None:
        self.picture.draw()
