"""Pictures of 256 x 128 pixels, whose colours `python_layer.rs` probes."""

import math

from values import UP, same
from vitrine import Camera, Color, Quat, Vec3, assets, draw, effects, hud, run, shapes, view
from vitrine.terrain import Grid, Terrain

BLACK = Color(0, 0, 0)
RED = Color(1, 0, 0)
GREEN = Color(0, 1, 0)
BLUE = Color(0, 0, 1)
YELLOW = Color(1, 1, 0)
MAGENTA = Color(1, 0, 1)
CYAN = Color(0, 1, 1)
# The point (x, y) shows at the pixel (128 + 16x, 64 - 16y).
FRONT = Camera.two_d(0, 0, 8)
QUAD = "vitrine:quad"
FAR_QUAD = draw.Impostor(QUAD, "my:far", views=1, pixels=16, pitch=0, distance=50)


class Flat:
    """Rows of things that each take one drawing call or one setting of a material."""

    def __init__(self) -> None:
        view.set_camera(FRONT)
        assets.set_texture("my:pair", 2, 1, [GREEN, BLUE])
        assets.set_texture("my:panel", 3, 3, [RED] * 4 + [GREEN] + [RED] * 4)
        faint = Color(a=0.4)
        assets.set_material("my:white", shading="unlit")
        assets.set_material("my:red", shading="unlit", albedo=RED, two_sided=True)
        assets.set_material("my:hard", shading="unlit", texture="my:pair", nearest=True)
        assets.set_material("my:sheet", shading="unlit", texture="my:pair", grid=(2, 1))
        assets.set_material("my:glass", shading="unlit", albedo=faint, alpha="blend")
        assets.set_material("my:cut", shading="unlit", albedo=faint, alpha="cutout")
        assets.set_material("my:kept", shading="unlit", albedo=faint, alpha="cutout", cutoff=0.3)
        assets.set_material("my:top", shading="unlit", albedo=CYAN, on_top=True)
        assets.set_material("my:glow", shading="unlit", albedo=Color(0.2, 0, 0), emission=2)
        wedge = assets.Mesh([Vec3(-1, -1), Vec3(1, -1), UP], colors=[YELLOW] * 3)
        assets.set_model("my:wedge", wedge.with_material("my:white"))
        FAR_QUAD.bake(view.Light(-UP, BLACK, MAGENTA))

    def draw(self) -> None:
        same([hud.size(), draw.has_display()], [(256, 128), False])
        same(draw.camera().projection, view.Orthographic(8))
        same([draw.sees_sphere(Vec3(x), 1) for x in (8.5, 9.5)], [True, False])
        draw.models(QUAD, [Vec3(-7, 3), Vec3(-7, 3, -1), Vec3(99, 0)], material="my:red")
        same(draw.stats(), draw.Stats(draws=1, instances=2, culled=1))
        self.models()
        self.materials()
        self.marks()

    def models(self) -> None:
        upright = Quat.from_axis_angle(Vec3(z=1), math.pi / 2)
        bar = Vec3(1.75, 0.25, 1)
        draw.models(QUAD, [Vec3(-5, 3)], material="my:white", rotation=upright, scale=bar)
        # The eye is at z = 100.
        lod = draw.Lod(["", QUAD], [50])
        draw.models(lod, [Vec3(-3, 3), Vec3(-1, 3, 90)], material="my:white", tint=GREEN)
        draw.models(FAR_QUAD, [Vec3(1, 3)])
        draw.billboards("my:pair", [Vec3(3, 3)], offset=(0.5, 0), region=(0.5, 0, 0.5, 1))
        draw.billboards("", [Vec3(5, 3)], size=(1.5, 0.5), tint=Color(a=0.6), cutout=True)
        draw.models("my:wedge", [Vec3(7, 3)])

    def materials(self) -> None:
        draw.sprite("my:sheet", -7, 1, frame=1)
        draw.sprite("my:hard", -5, 1)
        draw.sprite("my:glass", -3, 1)
        draw.sprite("my:cut", -1, 1)
        draw.sprite("my:kept", 0, 1)
        draw.sprite("my:glow", 1, 1)
        draw.sprite("my:white", 3, 1, 1.5, 1.5)
        draw.models(QUAD, [Vec3(3, 1, -5)], material="my:top")
        backward = Quat.from_axis_angle(UP, math.pi)
        draw.models(QUAD, [Vec3(5, 1)], material="my:red", rotation=backward)
        draw.models(QUAD, [Vec3(7, 1)], material="my:white", rotation=backward)

    def marks(self) -> None:
        draw.label("Café", Vec3(-5, -1), YELLOW, scale=0.125, layer=-1)
        draw.frustum(Camera(Vec3(4, -1, 5), Vec3(4, -1), view.Orthographic(1), 1, 2), 4, CYAN)
        hud.image("my:panel", 0, 96, 30, 30)
        hud.image("my:panel", 40, 96, 30, 30, margins=(1, 1, 1, 1), margin_scale=2)
        same(hud.measure("one three", width=60, line_spacing=1.5), (40, 20))
        same(hud.line_count("a b c", width=8), 3)
        hud.text("_", 200, 128, RED, width=56, direction="rtl", vertical_align="bottom")
        draw.label("a _", Vec3(-1, -1), RED, scale=0.0625, width=16, align="right")
        hud.debug_text("né", 80, 100, MAGENTA)
        hud.debug_text_at("là", Vec3(2, -2.5), GREEN)


class Lamps:
    """A dark wall with two lamps above and haze below. From tick 1 on it is grey."""

    def __init__(self) -> None:
        view.set_camera(FRONT)
        view.set_light(view.Light(-UP, BLACK, BLACK))
        assets.set_material("my:wall", shading="pbr", roughness=1)
        assets.set_material("my:mirror", shading="pbr", metallic=1, roughness=0.04)

    def draw(self) -> None:
        draw.sprite("my:wall", 0, 0, 16, 8)
        draw.models(QUAD, [Vec3(-5, 2, 0.1)], material="my:mirror", scale=Vec3(0.5, 0.5, 1))
        effects.point_light(Vec3(-4, 2, 1), Color(4, 0, 0), range=2)
        effects.spot_light(Vec3(4, 2, 2), Color(0, 16, 0), direction=Vec3(z=-1), inner=0.5)
        effects.haze(BLUE, start=50, end=150, height=-1, falloff=50)
        if run.tick() > 0:
            effects.post(saturation=0, bloom=0)


class Outdoors:
    """Level ground, red to the left and green to the right, under a sky and a floating roof."""

    def __init__(self) -> None:
        view.set_light(view.Light(Vec3(0, -1, -0.01), Color(2, 2, 2), BLACK))
        assets.set_model("my:roof", shapes.plane().transformed(scale=Vec3(2, 1, 2)))
        assets.set_texture("my:weights", 2, 1, [0x00FF0000, 0x0000FF00])
        assets.set_texture("my:red", 1, 1, [RED])
        assets.set_texture("my:green", 1, 1, [GREEN])
        # The chunks' centres are 9.2 and 6 from the eye, in the far row and the near one.
        grid = Grid(9, 9, center=Vec3(0, 0, 2), chunk_size=4, levels=2, detail_distance=8)
        self.ground = Terrain("my:ground", grid, [0] * 81)
        self.ground.set_splat_map("my:weights")
        self.ground.set_smooth(splat_map=False, layers=True)
        self.ground.set_layer(0, "my:red")
        self.ground.set_layer(1, "my:green", repeat=2, roughness=1)
        # Either of these would cover the ground.
        lid = Grid(3, 3, spacing=9, center=UP, chunk_size=2)
        Terrain("my:hidden", lid, [0] * 9).set_visible(False)
        Terrain("my:removed", lid, [0] * 9).remove()
        draw.Impostor("my:roof", "my:far", views=4, pixels=8).bake(sky=effects.Sky())
        same(assets.texture_size("my:far"), (16, 16))

    def draw(self) -> None:
        same([self.ground.level(chunk) for chunk in range(4)], [1, 1, 0, 0])
        effects.sky()
        effects.shadows(30)
        draw.models("my:roof", [Vec3(-3, 2, 0)])


BY_SCENE: dict[str, type[Flat | Lamps | Outdoors]] = {
    "flat": Flat,
    "lamps": Lamps,
    "outdoors": Outdoors,
}
