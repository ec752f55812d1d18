"""Tries the `vitrine` package. Each kind is one case, which the test puts in a scene of its name."""

import collections
import datetime
import enum
import math
import random as std_random
import sys
from dataclasses import dataclass
from time import time

import vitrine
from parts import sums
from vitrine import Aabb, Color, Vec3, draw, hud, random, saves, scene, sound, trace, view


@vitrine.game
class Game:
    def __init__(self):
        self.sound = True

    def draw(self):
        hud.rect(0, 0, 8, 8, Color.hex(0xFF8000))
        hud.line(0, 20, 9, 20)
        hud.text("Café", 40, 40, centered=True)
        hud.image("none", 20, 0, 4, 4)
        draw.models("vitrine:quad", [Vec3(), Vec3(2, 0, 0)])
        draw.line(Vec3(), Vec3(0, 2, 0))

    @vitrine.invariant
    def is_sound(self):
        return self.sound


class Mood(enum.Enum):
    CALM = 1


@vitrine.behaviour("child")
@dataclass(slots=True)
class Child:
    age: int = 0
    _secret: int = 0

    def update(self, me, game):
        self.age += 1


@vitrine.behaviour("world")
class World:
    def start(self, me):
        self.child = scene.spawn("child", position=Vec3(1, 2, 3), parent=me, tags=["small"])
        self.child.hitbox = Aabb.centered(Vec3(2, 2, 2))
        self.child.position += Vec3(1, 0, 0)
        self.odd = [math.inf, Mood.CALM, self.child.position, {"é": None}]
        self._hidden = {1}
        scene.spawn("child").despawn()
        saves.write("best", {"score": 3})
        trace.emit("saved", best=saves.read("best"), other=saves.read("other", 7))
        sound.start_loop("hum", volume=0.5).stop()
        view.look(Vec3(0, 0, 9), Vec3())

    def update(self, me, game):
        self.seen = self.child.behaviour(Child).age
        game.sound = self.seen < 1


@vitrine.behaviour("system")
def system(me, game):
    print("one", 2)
    print("unfinished", end="", file=sys.stderr)
    trace.emit(
        "system",
        time=time(),
        date=datetime.datetime.now().isoformat(),
        own=std_random.random(),
        fresh=std_random.Random().random(),
        common=collections.Counter("abb").most_common(1),
    )


@vitrine.behaviour("dice")
def dice(me, game):
    trace.emit("dice", roll=random.below(10**9))


@vitrine.behaviour("raises")
def raises(me, game):
    sums.share(1, 0)


@vitrine.behaviour("misuses")
class Misuses:
    def update(self, me, game):
        def late():
            import fractions

        def stale():
            scene.load("main")
            me.position

        for attempt in (late, lambda: open("notes.txt"), lambda: scene.load("nowhere"), stale):
            try:
                attempt()
            except Exception as error:
                trace.emit("refused", why=f"{type(error).__name__}: {error}")


@vitrine.behaviour("typo")
def typo(me, game):
    me.postion
