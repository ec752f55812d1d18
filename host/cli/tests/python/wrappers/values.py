"""Asserts what the wrappers return. Each expected value follows from the contract."""

import math
from collections.abc import Callable, Iterable
from typing import Any

from vitrine import (
    Aabb,
    Camera,
    Color,
    Quat,
    Vec2,
    Vec3,
    assets,
    bodies,
    log,
    random,
    scene,
    shapes,
    sheets,
    trace,
    view,
)
from vitrine.terrain import Area, Edit, Grid, Terrain

UP = Vec3(0, 1, 0)
QUARTER_TURN = Quat.from_axis_angle(UP, math.pi / 2)


def same(actual: object, expected: object) -> None:
    assert actual == expected, f"{actual} is not {expected}"


def near(actual: Iterable[float] | None, *expected: float) -> None:
    assert actual is not None
    is_near = all(abs(a - b) < 1e-3 for a, b in zip(actual, expected, strict=True))
    assert is_near, f"{actual} is not near {expected}"


def refused(attempt: Callable[[], object], words: str) -> None:
    try:
        attempt()
    except ValueError as error:
        assert words in str(error), error
    else:
        raise AssertionError(f"nothing was raised about {words}")


def arithmetic() -> None:
    near(QUARTER_TURN.rotate(Vec3(1, 0, 0)), 0, 0, -1)
    # The turn about X comes first and takes +Y to +Z, which the other takes to +X.
    near((QUARTER_TURN * Quat.from_axis_angle(Vec3(2, 0, 0), math.pi / 2)).rotate(UP), 1, 0, 0)
    near(Color(0.5, 0.02, 1, 0.5).to_linear(), 0.214, 0.0015, 1, 0.5)
    # The manual's test vector for the seed 1.
    same(random.u64(), 12966619160104079557)


def entities() -> None:
    a = scene.spawn("static", position=Vec3(1, 2, 3), rotation=QUARTER_TURN, scale=Vec3(2, 3, 4))
    b = scene.spawn("static", material="blink")
    near(
        (part for column in a.world_matrix for part in column), 0, 0, -2, 0, 3, 0, 4, 0, 0, 1, 2, 3
    )
    same([scene.get(2), scene.get(3)], [b, None])
    same(b.clips, ("blink",))
    b.anim = "blink"
    same(b.anim, "blink")
    a.rotate(QUARTER_TURN)
    near(a.rotation, 0, 1, 0, 0)

    scene.set_transforms([b, a], positions=[Vec3(4, 5, 6), UP], scales=[Vec3(7, 8, 9), -UP])
    scene.set_transforms([b], rotations=[Quat(1, 0, 0, 0)])
    refused(lambda: scene.set_transforms([a, b], positions=[Vec3()]), "shorter")
    first, second = scene.transforms([a, b])
    same(first, scene.Transform(UP, a.rotation, -UP))
    same(second, scene.Transform(Vec3(4, 5, 6), Quat(1, 0, 0, 0), Vec3(7, 8, 9)))

    same([scene.prefab_footprint("hut"), scene.prefab_footprint("tent")], [(4, 2), None])
    same(scene.prefab_tags("hut"), ["building", "small"])


def cameras() -> None:
    same(view.camera().projection, view.Perspective(60))
    camera = Camera(Vec3(0, 0, 10), Vec3(), view.Perspective(90), near=1, far=50)
    # At 90 degrees, the top of the picture is as far up as it is away.
    size = (200, 100)
    near(camera.project(size, Vec3(10, 5, 0)), 150, 25)
    same(camera.project(size, Vec3(0, 0, 11)), None)
    ray = camera.screen_ray(size, (100, 0))
    near([*ray.origin, *ray.direction], 0, 1, 9, 0, 0.5**0.5, -(0.5**0.5))
    # This centre is 1.41 from the top plane.
    same([camera.sees_sphere(size, Vec3(0, 12, 0), radius) for radius in (1, 2)], [False, True])
    near(camera.orbit(UP, math.pi / 2, 0, 3).position, 3, 1, 0)
    near(camera.look_from(UP, 90, 30).look_at, -(0.75**0.5), 1.5, 0)

    flat = Camera(Vec3(1, 2, 3), UP, view.Orthographic(8), near=0.5, far=64)
    view.set_camera(flat)
    same(view.camera(), flat)
    light = view.Light(-UP, Color(1, 0.5, 0.25), Color(0, 0.125, 0))
    view.set_light(light)
    same(view.light(), light)
    view.set_background(Color(0.25, 0.5, 0.75))
    same(view.background(), Color(0.25, 0.5, 0.75))


def made_assets() -> None:
    moved = shapes.quad().transformed(scale=Vec3(4, 2, 1), position=Vec3(10, 0, 0))
    assets.set_model("my:pair", moved, shapes.cylinder(4))
    same(assets.model_bounds("my:pair"), Aabb(Vec3(-1, -1, -1), Vec3(12, 1, 1)))
    positions, triangles = assets.model_triangles("my:pair") or ([], [])
    same({positions[corner].x for corner in triangles[0]}, {8.0, 12.0})
    same(assets.model_triangles("my:none"), None)
    same("my:pair" in bodies.changes()["assets"], True)
    same(bodies.terrain_grid("my:none"), None)
    held = scene.spawn("static", model="my:pair", position=Vec3(1, 2, 3))
    same(bodies.local_bounds(held), assets.model_bounds("my:pair"))
    same(bodies.places([held]), [[1.0, 2.0, 3.0, 0.0, 0.0, 0.0, 1.0, 1.0, 1.0, 1.0]])
    held.despawn()
    same(bodies.places([held]), [None])
    assets.remove_model("my:pair")
    same(assets.model_bounds("my:pair"), None)

    assets.set_texture("my:strip", 3, 1, [Color(), 0xFF000000, Color()], tiling=True, mipmaps=True)
    same(assets.texture_size("my:strip"), (3, 1))
    assets.remove_texture("my:strip")
    same(assets.texture_size("my:strip"), None)

    assets.set_material("my:blink", texture="blink", shading="blinn-phong", shininess=8)
    same(scene.spawn("static", material="my:blink").clips, ("blink",))
    assets.remove_material("my:blink")
    same(scene.spawn("static", material="my:blink").clips, ())
    misspelt: Any = "phong"
    refused(lambda: assets.set_material("my:odd", shading=misspelt), "use one of vertex, blinn")


def sprites() -> None:
    me = scene.spawn(sprite="blink", position=Vec2(3, 4), pivot=Vec2(0, 1), flip_x=True, layer=2)
    same([me.sprite, me.size, me.xy.length(), me.layer], ["blink", Vec2(2, 2), 5, 2])
    same([me.bounds, me.slice("dot")], [Aabb.rect(1, 4, 3, 6), Aabb.rect(-2, 1, -1, 2)])
    me.blend = "add"
    me.y_sort = True
    me.flip_x = False
    me.region = (0, 0, 1, 2)
    me.anim_speed = 0.5
    same([me.blend, me.y_sort, me.flip_x, me.flip_y], ["add", True, False, False])
    same([me.region, me.size, me.anim_speed], [(0, 0, 1, 2), Vec2(1, 2), 0.5])
    same(sheets.slice("blink", "dot"), sheets.Slice((1, 0, 1, 1), None, (0, -1)))
    same([sheets.frame_count("blink"), sheets.frame_region("blink", -1)], [2, (2, 0, 2, 2)])
    scene.pause()
    same(scene.is_paused(), True)
    scene.pause(False)
    me.despawn()


def volume(mesh: assets.Mesh) -> float:
    """It is positive only if the fronts face outward."""
    corners = mesh.flat_shaded().positions
    triangles = zip(corners[0::3], corners[1::3], corners[2::3], strict=True)
    return sum(a.dot(b.cross(c)) for a, b, c in triangles) / 6


def meshes() -> None:
    # With four sides these are an octahedron, a box and a pyramid, round a square of area 2.
    solids = [shapes.sphere(2, 4), shapes.cylinder(4), shapes.cone(4)]
    near(map(volume, solids), 4 / 3, 4, 4 / 3)
    same([len(mesh.indices) // 3 for mesh in (*solids, shapes.plane(3))], [16, 16, 8, 18])
    near([volume(shapes.plane().transformed(position=UP))], 1 / 3)
    mirrored = shapes.cone(4).transformed(scale=Vec3(-3, 1, 1), rotation=QUARTER_TURN)
    near([volume(mirrored)], 4)
    # The first normal leans from +Y toward +X: (1, 1, 0) becomes (-1/3, 1, 0), and is turned.
    near(mirrored.normals[0], 0, 3 / 10**0.5, 1 / 10**0.5)


def terrains() -> None:
    # The samples lie at x = 6, 8 … 14 and z = 18, 20, 22, in two chunks. The ground is y = x - 9.
    grid = Grid(5, 3, spacing=2, center=Vec3(10, 1, 20), chunk_size=2)
    ground = Terrain("my:slope", grid, lambda x, z: x - 10)
    same(ground.heights(Area(1, 1, 3, 2)), [-2, 0, 2, -2, 0, 2])
    same(ground.height(11, 19), 2)
    near(ground.normal(10, 20), -(0.5**0.5), 0.5**0.5, 0)
    near(ground.raycast(Vec3(12, 10, 20), -UP), 12, 3, 20)
    same(ground.raycast(Vec3(12, 10, 20), -UP, reach=4), None)

    # Only the first chunk holds column 0 or its neighbour.
    same(ground.set_heights(Area(0, 0, 1, 1), [7]), 1)
    same(ground.height(6, 18), 8)
    same(ground.edit(Area(0, 0, 5, 3), lambda x, z, height: height), Edit(0, 0))
    same(ground.edit(Area(0, 0, 5, 3), lambda x, z, y: 9 if (x, z) == (14, 22) else y), Edit(1, 1))
    # The middle sample and its four neighbours are within reach.
    same(ground.edit_circle(10, 20, 2.5, lambda distance, height: 5 + distance), Edit(5, 2))
    same(ground.heights(Area(1, 0, 4, 3)), [-2, 7, 2, 4, 7, 5, 7, 4, -2, 7, 2, 9])
    same(ground.edit_circle(100, 100, 3, lambda distance, height: 0), Edit(0, 0))


def logs() -> None:
    for write in (log.debug, log.info, log.warning, log.error):
        write(f"from log.{write.__name__}")


def check() -> None:
    for part in (arithmetic, entities, cameras, made_assets, sprites, meshes, terrains, logs):
        part()
    trace.emit("checked")
