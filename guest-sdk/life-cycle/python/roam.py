"""The commands `roam` and `chase`."""

from collections.abc import Iterator

from vitrine import Entity, Vec2, Vec3, feel, motion, rays, scene, sound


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


def chase(me: Entity) -> Iterator[str]:
    """Yields its notes."""
    wall = scene.find("wall")
    assert wall
    wall.position = Vec3(0, 0, 4.5)
    hit = rays.cast(Vec3(0, 0, -2), Vec3(0, 0, 9), ignore=me)
    if hit and hit.entity == wall and hit.normal.z == -1:
        yield f"ray {hit.distance} to wall at {hit.point.z} from the front"
    if not rays.cast(Vec3(0, 0, -2), Vec3(0, 0, 9), reach=6, tags="wall"):
        yield "out of reach"

    feel.chase(me, distance=4.5, tags="wall")
    feel.turn(90.5, -10.5)
    yaw, pitch, distance = feel.angles()
    yield f"angles {yaw} {pitch} {distance}"
    feel.aim(-90, 0, 4)
    yield f"forward {feel.relative(Vec2(0, 0.5)).x}"
    feel.emit_toward("puff", me.position, Vec3(0, 1, 0))
    sound.set_listener(me)
    sound.play_at("hum", wall, loop=True).set_place(Vec3(1, 2, 3))
