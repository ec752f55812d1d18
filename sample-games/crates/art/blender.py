"""Builds parts, skeletons and clips in Blender, and exports them as glTF."""

import json
import math
from collections.abc import Container, Mapping, Sequence
from pathlib import Path
from typing import Any

import bpy  # type: ignore[import-not-found]
import numpy as np
from mathutils import Euler  # type: ignore[import-not-found]

from .clips import FRAME_RATE, Clip
from .shapes import Character, Material, Part, Pixels, Weights


def linear(color: int) -> list[float]:
    srgb = [byte / 255 for byte in color.to_bytes(3, "big")]
    return [c / 12.92 if c < 0.04045 else ((c + 0.055) / 1.055) ** 2.4 for c in srgb] + [1]


def add_object(name: str, data: Any) -> Any:
    thing = bpy.data.objects.new(name, data)
    bpy.context.collection.objects.link(thing)
    return thing


def add_image(tree: Any, name: str, pixels: Pixels, space: str) -> Any:
    height, width, _ = pixels.shape
    image = bpy.data.images.new(name, width, height)
    image.colorspace_settings.name = space
    image.pixels = np.dstack([pixels, np.ones((height, width))]).ravel().tolist()
    image.pack()
    node = tree.nodes.new("ShaderNodeTexImage")
    node.image = image
    return node.outputs["Color"]


def add_material(source: Material) -> Any:
    material = bpy.data.materials.new(source.name)
    material.use_nodes = True
    material.use_backface_culling = True
    tree = material.node_tree
    shader = tree.nodes["Principled BSDF"].inputs
    shader["Base Color"].default_value = [1, 1, 1, 1]
    shader["Roughness"].default_value = source.roughness
    shader["Metallic"].default_value = source.metallic
    shader["Emission"].default_value = linear(source.glow)
    shader["Emission Strength"].default_value = source.glow_strength
    if source.color_map is not None:
        color = add_image(tree, f"{source.name}_color", source.color_map, "sRGB")
        tree.links.new(color, shader["Base Color"])
    if source.normal_map is not None:
        bumps = tree.nodes.new("ShaderNodeNormalMap")
        normals = add_image(tree, f"{source.name}_normal", source.normal_map, "Non-Color")
        tree.links.new(normals, bumps.inputs["Color"])
        tree.links.new(bumps.outputs["Normal"], shader["Normal"])
    if source.surface_map is not None:
        channels = tree.nodes.new("ShaderNodeSeparateColor")
        surface = add_image(tree, f"{source.name}_surface", source.surface_map, "Non-Color")
        tree.links.new(surface, channels.inputs["Color"])
        tree.links.new(channels.outputs["Green"], shader["Roughness"])
        tree.links.new(channels.outputs["Blue"], shader["Metallic"])
        # The exporter looks for occlusion in a node group of this name.
        output = tree.nodes.new("ShaderNodeGroup")
        output.node_tree = bpy.data.node_groups.new("glTF Material Output", "ShaderNodeTree")
        output.node_tree.inputs.new("NodeSocketFloat", "Occlusion")
        tree.links.new(channels.outputs["Red"], output.inputs["Occlusion"])
    return material


def lay_maps(mesh: Any, tile: float) -> None:
    """Projects each face from the nearest of six sides, with a tile centred on the origin."""
    layer = mesh.uv_layers.new()
    for face in mesh.polygons:
        across, up = [(2, 1), (0, 2), (0, 1)][np.argmax(np.abs(face.normal))]
        for loop in face.loop_indices:
            point = mesh.vertices[mesh.loops[loop].vertex_index].co
            layer.data[loop].uv = (point[across] / tile + 0.5, point[up] / tile + 0.5)


def add_part(part: Part, rig: Any = None) -> Any:
    # Blender 3.4 exports only colours that are on vertices, so each colour gets its own.
    vertices: dict[tuple[int, int, int], int] = {}
    faces = [
        [vertices.setdefault((number, i, color), len(vertices)) for i in face]
        for number, shape in enumerate(part.shapes)
        for face, color in zip(shape.faces, shape.colors, strict=True)
    ]
    points = [part.shapes[number].points[i] for number, i, _ in vertices]
    mesh = bpy.data.meshes.new(part.name)
    mesh.from_pydata(points, [], faces)
    mesh.materials.append(add_material(part.material))
    mesh.polygons.foreach_set("use_smooth", [it.smooth for it in part.shapes for _ in it.faces])
    colors = [channel for _, _, color in vertices for channel in linear(color)]
    mesh.color_attributes.new("color", "BYTE_COLOR", "POINT").data.foreach_set("color", colors)
    mesh.color_attributes.render_color_index = 0
    if part.material.color_map is not None:
        lay_maps(mesh, part.material.tile)

    thing = add_object(part.name, mesh)
    if part.morphs:
        thing.shape_key_add(name="rest")
    for name, move in part.morphs.items():
        moved = [c for point in points for c in move(*point)]
        thing.shape_key_add(name=name).data.foreach_set("co", moved)
    if rig:
        bind(thing, rig, [part.shapes[number].weights[i] for number, i, _ in vertices])
    return thing


def add_skeleton(character: Character) -> Any:
    rig = add_object("rig", bpy.data.armatures.new("rig"))
    bpy.context.view_layer.objects.active = rig
    bpy.ops.object.mode_set(mode="EDIT")
    for name, (parent, (x, y, z)) in character.bones.items():
        bone = rig.data.edit_bones.new(name)
        # A bone that points along +Y has the model's own axes, which keeps poses easy to write.
        bone.head = (x, y, z)
        bone.tail = (x, y + 0.1, z)
        bone.parent = rig.data.edit_bones[parent] if parent else None
    bpy.ops.object.mode_set(mode="OBJECT")
    return rig


def bind(thing: Any, rig: Any, vertices: Sequence[Weights]) -> None:
    groups = {bone.name: thing.vertex_groups.new(name=bone.name) for bone in rig.data.bones}
    for index, weights in enumerate(vertices):
        for bone, weight in weights.items():
            groups[bone].add([index], weight, "REPLACE")
    thing.parent = rig
    thing.modifiers.new("skin", "ARMATURE").object = rig


Keys = Sequence[tuple[int, Sequence[float]]]


def add_track(owner: Any, name: str, channels: Mapping[str, Keys]) -> None:
    """The exporter joins all the tracks of one name into one clip."""
    action = bpy.data.actions.new(name)
    action.id_root = "OBJECT" if isinstance(owner, bpy.types.Object) else "KEY"
    for path, keys in channels.items():
        for index in range(len(keys[0][1])):
            points = action.fcurves.new(path, index=index).keyframe_points
            for frame, value in keys:
                points.insert(frame, value[index]).interpolation = "LINEAR"
    track = owner.animation_data_create().nla_tracks.new()
    track.name = name
    track.strips.new(name, 0, action)


def bone_channels(clip: Clip, bones: Container[str]) -> dict[str, Keys]:
    poses = [(f, clip.pose(f / clip.frames)) for f in range(0, clip.frames + 1, clip.step)]
    channels: dict[str, Keys] = {
        f'pose.bones["{bone}"].rotation_quaternion': [
            (frame, Euler([math.radians(it) for it in pose.turns[bone]], "XZY").to_quaternion())
            for frame, pose in poses
        ]
        for bone in poses[0][1].turns
        if bone in bones
    }
    if any(pose.lift for _, pose in poses):
        channels['pose.bones["hips"].location'] = [(f, (0, pose.lift, 0)) for f, pose in poses]
    return channels


def export(path: Path, normals: bool = True) -> None:
    """Writes a GLB, or one line of text for a `.gltf`. Without normals, all is faceted."""
    is_text = path.suffix == ".gltf"
    bpy.ops.export_scene.gltf(
        filepath=str(path),
        export_format="GLTF_EMBEDDED" if is_text else "GLB",
        export_normals=normals,
        export_yup=False,
        export_force_sampling=False,
        export_morph_normal=False,
    )
    if is_text:
        path.write_text(json.dumps(json.loads(path.read_text()), separators=(",", ":")) + "\n")


def write_picture(path: Path, pixels: Pixels) -> None:
    height, width, _ = pixels.shape
    image = bpy.data.images.new(path.stem, width, height, alpha=True)
    image.pixels = pixels.ravel().tolist()
    image.filepath_raw = str(path)
    image.file_format = "PNG"
    image.save()


def write(path: Path, parts: Sequence[Part], normals: bool = True) -> None:
    bpy.ops.wm.read_factory_settings(use_empty=True)
    for part in parts:
        add_part(part)
    export(path, normals)


def write_character(
    path: Path, character: Character, clips: Mapping[str, Clip], normals: bool = True
) -> None:
    bpy.ops.wm.read_factory_settings(use_empty=True)
    bpy.context.scene.render.fps = FRAME_RATE
    rig = add_skeleton(character)
    for name, clip in clips.items():
        add_track(rig, name, bone_channels(clip, character.bones))
    for part in character.parts:
        thing = add_part(part, rig)
        for name, clip in clips.items():
            channels: dict[str, Keys] = {
                f'key_blocks["{morph}"].value': [(frame, [weight]) for frame, weight in keys]
                for morph, keys in clip.morphs.items()
                if morph in part.morphs
            }
            if channels:
                add_track(thing.data.shape_keys, name, channels)
    export(path, normals)
