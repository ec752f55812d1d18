"""The life-cycle game in Python. `../README.md` says what it must do."""

from dataclasses import dataclass

from roam import chase, roam

import vitrine
from vitrine import Entity, Vec3, run, saves, scene, trace

kept: dict[str, Entity] = {}


def note(text: str) -> None:
    trace.emit("note", text=text)


def handle(name: str, me: Entity | None) -> Entity:
    entity = me if name == "me" else kept.get(name) or scene.find(name)
    assert entity is not None, name
    kept[name] = entity
    return entity


def ask(name: str, entity: Entity) -> None:
    life = "alive" if entity.alive else "dead"
    actor = entity.behaviour(Actor)
    note(f"{name} {life} {actor.calls if actor else 0}")


def spawn_prefab(name: str) -> None:
    try:
        parts = scene.spawn_prefab(name, prefix="p", position=Vec3(10, 0, 20), quarter_turns=1)
    except LookupError:
        note("refused")
        return
    for part in parts:
        note(f"part {part.name}" if part.alive else "part gone")


def obey(command: str, me: Entity | None) -> None:
    match command.split():
        case ["roam"]:
            for text in roam(handle("me", me)):
                note(text)
        case ["chase"]:
            for text in chase(handle("me", me)):
                note(text)
        case ["keep", name]:
            handle(name, me)
        case ["ask", name]:
            ask(name, handle(name, me))
        case ["despawn", name]:
            handle(name, me).despawn()
        case ["prefab", name]:
            spawn_prefab(name)
        case ["move", name]:
            handle(name, me).position += Vec3(1, 0, 0)
            note(f"{name} at {handle(name, me).position.x:g}")
        case ["spawn", kind, name]:
            kept[name] = scene.spawn(kind, name=name)
        case ["spawn", kind, name, parent]:
            kept[name] = scene.spawn(kind, name=name, parent=handle(parent, me))
        case ["adopt", child, parent]:
            try:
                handle(child, me).parent = handle(parent, me)
            except ValueError:
                note("refused")
        case ["load", name]:
            try:
                scene.load(name)
            except LookupError:
                note("refused")
        case _:
            raise ValueError(f"unknown command: {command}")


def hook(label: str, me: Entity | None = None) -> None:
    note(label)
    prefix = f"{run.tick()} {label}: "
    for line in saves.read("script", []):
        if line.startswith(prefix):
            obey(line.removeprefix(prefix), me)


@vitrine.game
class LifeCycle:
    def __init__(self) -> None:
        self.updates = 0
        hook("new")

    def init(self) -> None:
        hook("init")

    def update(self) -> None:
        self.updates += 1
        hook("tick")


@vitrine.behaviour("actor")
@dataclass
class Actor:
    calls: int = 0

    def start(self, me: Entity) -> None:
        hook(f"start {me.name}", me)
        self.calls += 1

    def update(self, me: Entity, game: LifeCycle) -> None:
        hook(f"update {me.name}", me)
        self.calls += 1


@vitrine.behaviour("plain")
def plain(me: Entity, game: LifeCycle) -> None:
    hook(f"update {me.name}", me)
