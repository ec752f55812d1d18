"""The testbed's `lands.rs`, to be played on the testbed's assets."""

from dataclasses import dataclass

import vitrine
from vitrine import Entity, Vec3, data, f32, log, map, run, saves, scene, trace, world


@vitrine.behaviour("pebble")
@dataclass
class Pebble:
    age: int = 0

    def start(self, me: Entity) -> None:
        x, _, z = me.position
        me.position = Vec3(x, world.height(f32(x + 1), z), z)

    def update(self, me: Entity, game: object) -> None:
        self.age += 1


class Lands:
    def __init__(self) -> None:
        self.stride: int = data.json("walk/stride.json")

    def update(self) -> None:
        tick = run.tick()
        if tick <= 2 and map.name():
            paint()
        elif tick == 3 and not world.name():
            map.load("yard")
            world.load("isle", -3, 2)
        elif tick == 4:
            self.first_pebble = scene.tagged("pebble")[0]
        elif tick in (5, 20):
            pebble = self.first_pebble.behaviour(Pebble)
            trace.emit("first_pebble", age=pebble.age if pebble else -1)
        if world.name():
            world.focus(tick * self.stride, 0)


def paint() -> None:
    cell = map.cell(run.tick() - 0.5, -0.5)
    was_solid = map.has(*cell, "solid")
    map.set(*cell, "pool")
    map.set(0, 0, None, "top")
    trace.emit(
        "painted",
        was_solid=was_solid,
        is_solid=map.has(*cell, "solid"),
        is_pool=map.get(*cell) == "pool",
        x=map.center(*cell)[0],
    )


def survey() -> None:
    """Checks the wrappers that the walk does not use."""
    log.note("in the survey")
    assert (run.title(), run.invariants()) == ("Testbed", [])
    assert (data.names(), data.text("walk/stride.json")) == (["walk/stride.json"], "3\n")
    saves.write("exact", {"z": 3.0, "a": 1}, exact=True)
    assert repr(saves.read("exact", exact=True)) == "{'z': 3.0, 'a': 1}"

    assert map.origin() == Vec3(-16, 1, 0) and map.inside(19, 2) and not map.inside(20, 0)
    assert (map.tags(0, 0), map.tags(0, 0, "floor")) == (["solid"], [])
    assert (map.get(0, 0, "top"), map.get(1, 0, "top")) == ("pool", None)
    gate = map.Object("gate", 2, 1, 2, 1, (), {"to": "isle"})
    assert (map.objects(), map.object("gate"), map.objects("door")) == ([gate], gate, [])
    assert gate.contains(3, 1) and not gate.contains(4, 1)

    lid, box = scene.place_prefab("hut", corner=Vec3(10, 0, 20), quarter_turns=1)
    assert (lid.parent, box.position) == (box, Vec3(10.5, 0, 23))
    assert round(box.rotation_degrees().y) == 90
    box.signed_frame = -1
    assert (box.signed_frame, box.frame, box.anim_done) == (-1, 65535, False)
    trace.emit("surveyed")
