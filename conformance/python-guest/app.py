"""A game from another toolchain, which keeps its state wherever CPython likes.

    componentize-py -d ../../wit -w cartridge componentize --stub-wasi app -o game.wasm

`draw` and `states` change that state on purpose, and holding B never returns.
"""

import json
import math

from wit_world import exports
from wit_world.imports import input, random, run, scene, trace
from wit_world.imports.types import Vec3

walkers = {}
hoard = []
looks = 0


def meddle():
    global looks
    looks += 1
    hoard.append(bytearray(100_000))
    for walker in walkers.values():
        walker["steps"] += 1000


class Game(exports.Game):
    def init(self):
        trace.emit("hello", json.dumps({"from": run.name()}))

    def update(self):
        held = input.pad(0).held
        while held & input.Buttons.B:
            pass
        if held & input.Buttons.A:
            hoard.append(bytearray(b"x") * 4_000_000)

    def draw(self):
        meddle()

    def invariants(self):
        return ["never_seen"]

    def holds(self, invariant):
        return looks == 0


class Behaviour(exports.Behaviour):
    def kinds(self):
        return ["walker"]

    def construct(self, entities):
        for newborn in entities:
            walkers[newborn.id] = {"steps": 0, "heading": 0.0}

    def update(self, entities):
        for entity in entities:
            walker = walkers[entity]
            walker["steps"] += 1
            walker["heading"] += random.next_f64() - 0.5
            # An address shows any allocation that an observation left behind.
            walker["address"] = id([entity])
            at, heading = scene.position(entity), walker["heading"]
            scene.set_position(entity, Vec3(at.x + math.cos(heading), at.y + math.sin(heading), 0))

    def states(self, entities):
        extra = {"looks": looks, "hoard": len(hoard)}
        lines = "".join(json.dumps(walkers[entity] | extra) + "\n" for entity in entities)
        meddle()
        return lines
