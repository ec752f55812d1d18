"""Collect coins, and keep away from the slimes."""

from dataclasses import dataclass

import vitrine
from vitrine import Button, Entity, Vec2, hud, input, random, run, trace

# In units a tick. The screen is 16 by 12 units.
HERO_SPEED = 0.125
SLIME_SPEED = 0.0625


def clamp(value: float, limit: float) -> float:
    return max(-limit, min(value, limit))


@vitrine.game
@dataclass
class MyGame:
    score: int = 0
    best: int = 0

    def update(self) -> None:
        if input.just_pressed(Button.CANCEL):
            run.quit()

    def draw(self) -> None:
        hud.text(f"Score {self.score}  Best {self.best}", 4, 4)

    @vitrine.invariant
    def best_is_kept(self) -> bool:
        return self.best >= self.score


@vitrine.behaviour("hero")
@dataclass
class Hero:
    """A behaviour's fields are its entity's `state`, which scenarios can check."""

    score: int = 0

    def update(self, me: Entity, game: MyGame) -> None:
        to = me.xy + Vec2(*input.dpad()) * HERO_SPEED
        me.xy = Vec2(clamp(to.x, 7.5), clamp(to.y, 5.5))

        for coin in me.overlapping("coin"):
            self.score += 1
            trace.emit("coin", score=self.score)
            column = random.below(15)
            row = random.below(10)
            coin.xy = Vec2(column - 7, row - 5)
        if self.score > 0 and me.overlapping("slime"):
            trace.emit("caught", score=self.score)
            self.score = 0
        game.score = self.score
        game.best = max(game.best, self.score)


@vitrine.behaviour("slime")
@dataclass
class Slime:
    leftward: bool = False

    def update(self, me: Entity, game: MyGame) -> None:
        x = me.xy.x
        if abs(x) >= 7:
            self.leftward = x > 0
        me.xy += Vec2(-SLIME_SPEED if self.leftward else SLIME_SPEED, 0)
