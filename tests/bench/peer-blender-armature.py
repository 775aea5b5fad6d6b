"""Prints the seconds that Blender's armature modifier takes to pose a mesh.

blender --background --factory-startup --python THIS -- AROUND ALONG JOINTS
The mesh is a tube of that many quads, and each vertex follows four joints of a chain.
"""

import math
import sys
import time

import bpy

WIDTH = 4
RUNS = 30


def add_object(data: bpy.types.ID) -> bpy.types.Object:
    thing = bpy.data.objects.new(data.name, data)
    bpy.context.collection.objects.link(thing)
    return thing


def add_chain(n_joints: int) -> bpy.types.Object:
    chain = add_object(bpy.data.armatures.new("chain"))
    bpy.context.view_layer.objects.active = chain
    bpy.ops.object.mode_set(mode="EDIT")
    parent = None
    for i in range(n_joints):
        bone = chain.data.edit_bones.new(str(i))
        bone.head, bone.tail = (0, i / n_joints, 0), (0, (i + 1) / n_joints, 0)
        bone.parent, parent = parent, bone
    bpy.ops.object.mode_set(mode="OBJECT")
    return chain


def add_tube(around: int, along: int, n_joints: int) -> bpy.types.Object:
    stride = around + 1
    angles = [math.tau * i / around for i in range(stride)]
    places = [(math.sin(a), row / along, math.cos(a)) for row in range(along + 1) for a in angles]
    corners = [row * stride + i for row in range(along) for i in range(around)]
    mesh = bpy.data.meshes.new("tube")
    mesh.from_pydata(places, [], [(i, i + 1, i + stride + 1, i + stride) for i in corners])
    tube = add_object(mesh)
    groups = [tube.vertex_groups.new(name=str(i)) for i in range(n_joints)]
    for row in range(along + 1):
        first = row * (n_joints - WIDTH) // along
        for group in groups[first : first + WIDTH]:
            group.add(range(row * stride, (row + 1) * stride), 1 / WIDTH, "REPLACE")
    return tube


def best_time(chain: bpy.types.Object) -> float:
    best = math.inf
    for run in range(RUNS):
        for bone in chain.pose.bones:
            bone.rotation_quaternion = (1, 0, 0, 0.001 * run)
        start = time.perf_counter()
        bpy.context.view_layer.update()
        best = min(best, time.perf_counter() - start)
    return best


def main() -> None:
    around, along, n_joints = map(int, sys.argv[sys.argv.index("--") + 1 :])
    chain = add_chain(n_joints)
    tube = add_tube(around, along, n_joints)
    bones_alone = best_time(chain)
    tube.modifiers.new("armature", "ARMATURE").object = chain
    print("seconds:", best_time(chain) - bones_alone)


main()
