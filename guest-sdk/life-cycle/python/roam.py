"""The command `roam`."""

from collections.abc import Iterator

from vitrine import Entity, Vec2, feel, motion, scene, sound


def roam(me: Entity) -> Iterator[str]:
    """Yields its notes."""
    lift = scene.find("lift")
    rider = scene.find("rider")
    assert lift
    assert rider
    slid = motion.slide(me, Vec2(100, -100))
    if slid.floor and slid.right and not slid.left and slid.velocity == Vec2():
        yield "floor right"
    if ground := motion.slide(rider, Vec2(0, -100)).ground:
        yield f"on {ground.name}"
    assert not motion.carry(lift, Vec2(6, -2))

    hit = motion.cast(Vec2(0.5, -1.5), Vec2(9, -1.5), ignore=me, tags=["solid", "mover"])
    if hit and hit.cell:
        yield f"ray {hit.distance} to cell {hit.cell[0]} {hit.cell[1]}"
    if found := motion.query(Vec2(5, -1.6), Vec2(7, -1.4)):
        yield f"found {found.entities[0].name}"
    if motion.touching(me) is None:
        yield "touching nothing"
    if path := motion.path(Vec2(0.5, -1.5), Vec2(3.5, -1.5)):
        yield f"{len(path)} steps to {path[-1].x}"

    feel.follow(me, bounds=(Vec2(-500, -500), Vec2(500, 500)))
    feel.shake(1, 1)
    feel.emit("puff", me.position).stop()
    sound.music("tune").fade(0, 1, stop=True)
    yield f"eased {feel.ease('out-quad', 0.5)}"
