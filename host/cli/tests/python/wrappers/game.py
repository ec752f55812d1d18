"""Uses the wrappers of the `vitrine` package. The first scene chooses what it does."""

import lands
import pictures
import values
import vitrine
from vitrine import scene


@vitrine.game
class Wrappers:
    walk: lands.Lands | None = None

    def init(self) -> None:
        if scene.name() == "values":
            values.check()
        elif scene.name() == "survey":
            lands.survey()
        elif scene.name() in ("yard", "isle"):
            self.walk = lands.Lands()
        else:
            self.picture = pictures.BY_SCENE[scene.name()]()

    def update(self) -> None:
        if self.walk:
            self.walk.update()

    def draw(self) -> None:
        self.picture.draw()
