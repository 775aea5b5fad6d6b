"""Times Blender's automatic weights. Its last argument is a file of vertices, faces and bones."""

import sys
import time
from pathlib import Path

import bpy

N_RUNS = 3


def rows(lines: list[str], tag: str) -> list[list[float]]:
    return [[float(word) for word in line.split()[1:]] for line in lines if line.startswith(tag)]


def add_object(data: bpy.types.ID) -> bpy.types.Object:
    added = bpy.data.objects.new(data.name, data)
    bpy.context.collection.objects.link(added)
    added.select_set(True)
    bpy.context.view_layer.objects.active = added
    return added


def seconds_to_weigh(lines: list[str]) -> float:
    bpy.ops.object.select_all(action="DESELECT")
    mesh = bpy.data.meshes.new("skin")
    mesh.from_pydata(rows(lines, "v"), [], [[int(i) for i in face] for face in rows(lines, "f")])
    add_object(mesh)
    armature = add_object(bpy.data.armatures.new("bones")).data
    bpy.ops.object.mode_set(mode="EDIT")
    for ends in rows(lines, "b"):
        bone = armature.edit_bones.new("bone")
        bone.head, bone.tail = ends[:3], ends[3:]
    bpy.ops.object.mode_set(mode="OBJECT")
    start = time.perf_counter()
    bpy.ops.object.parent_set(type="ARMATURE_AUTO")
    seconds = time.perf_counter() - start
    if not all(vertex.groups for vertex in mesh.vertices):
        raise RuntimeError("Blender left vertices without weights")
    return seconds


def main() -> None:
    lines = Path(sys.argv[-1]).read_text(encoding="ascii").splitlines()
    print("seconds:", min(seconds_to_weigh(lines) for _ in range(N_RUNS)))


main()
