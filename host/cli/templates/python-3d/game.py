"""Run about, and jump for the gems."""

from dataclasses import dataclass

import vitrine
from vitrine import Button, Entity, Vec3, hud, input, random, run, trace, view

# In metres a tick.
HERO_SPEED = 0.125
JUMP_SPEED = 0.25
# The speed lost in each tick.
GRAVITY = 0.015625


def clamp(value: float, limit: float) -> float:
    return max(-limit, min(value, limit))


def animate(me: Entity, right: int, up: int) -> None:
    """Turns the hero the way it runs, in eighths of a turn. Its model faces +Z."""
    if right or up:
        me.set_rotation_degrees(Vec3(0, right * (90 + 45 * up) if right else 90 + 90 * up, 0))
    me.fade_to("jump" if me.position.y > 0 else "run" if right or up else "idle", 0.15)


@vitrine.game
@dataclass
class MyGame:
    score: int = 0
    best: int = 0

    def update(self) -> None:
        if input.just_pressed(Button.CANCEL):
            run.quit()

    def draw(self) -> None:
        hud.text(f"Gems {self.score}", 8, 8, size=16)

    @vitrine.invariant
    def best_is_kept(self) -> bool:
        return self.best >= self.score


@vitrine.behaviour("hero")
@dataclass
class Hero:
    """A behaviour's fields are its entity's `state`, which scenarios can check."""

    score: int = 0
    rising: float = 0.0

    def update(self, me: Entity, game: MyGame) -> None:
        at = me.position
        right, up = input.dpad()
        if at.y > 0:
            self.rising -= GRAVITY
        elif input.just_pressed(Button.A):
            self.rising = JUMP_SPEED
        else:
            self.rising = 0.0
        x = clamp(at.x + right * HERO_SPEED, 7.5)
        z = clamp(at.z - up * HERO_SPEED, 7.5)
        me.position = Vec3(x, max(at.y + self.rising, 0), z)
        animate(me, right, up)
        view.look(Vec3(x, 4, z + 6.5), at=Vec3(x, 1, z))

        for gem in me.overlapping("gem"):
            self.score += 1
            trace.emit("gem", score=self.score)
            column = random.below(13)
            row = random.below(13)
            gem.position = Vec3(column - 6, 2, row - 6)
        game.score = self.score
        game.best = max(game.best, self.score)
