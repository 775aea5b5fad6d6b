#!/usr/bin/env python3
"""Makes ../dinosaur/dinosaur.glb: one smooth hide from a distance field, and trimmings on it.

Lengths are centimetres here, as in the scene, and metres in the file.
"""

import json
import math
import struct
import zlib
from dataclasses import dataclass, field
from itertools import product
from pathlib import Path
from typing import NamedTuple, Sequence

Vec = tuple[float, ...]
CELL = 2.25
HEAD, PAW = (0, 73, 5), (33, 40.3, 6.4)
TUMMY = (0, 32, 2), (20.5, 19, 19)
TARGETS = ["smile", "blink"]
TAIL = [((0, 28, -8), 14.5), ((0, 21, -27), 9), ((0, 20, -42), 5.8), ((0, 22, -55), 3)]
SPOTS = [((20, 82, -5), 4), ((12.5, 89.5, -8), 2.8), ((14, 76, -13.5), 3), ((15, 40, -12), 4.4),
         ((9, 48, -12), 2.8), ((12, 31, -18), 3.2), ((7, 25, -29), 3), ((4.5, 23, -39), 2.4)]


def add(a: Vec, b: Vec, k: float = 1) -> Vec:
    return (a[0] + k * b[0], a[1] + k * b[1], a[2] + k * b[2])


def dot(a: Vec, b: Vec) -> float:
    return a[0] * b[0] + a[1] * b[1] + a[2] * b[2]


def cross(a: Vec, b: Vec) -> Vec:
    return (a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0])


def unit(a: Vec) -> Vec:
    return add((0, 0, 0), a, 1 / math.hypot(*a))


def clamp(x: float) -> float:
    return min(1, max(0, x))


def egg(p: Vec, centre: Vec, radii: Vec) -> float:
    return (math.hypot(*((a - c) / r for a, c, r in zip(p, centre, radii))) - 1) * min(radii)


def limb(p: Vec, a: Vec, radius_a: float, b: Vec, radius_b: float) -> float:
    along = add(b, a, -1)
    t = clamp(dot(add(p, a, -1), along) / dot(along, along))
    return math.dist(p, add(a, along, t)) - radius_a - t * (radius_b - radius_a)


def blend(a: float, b: float, width: float) -> float:
    """The union of two shapes, with a fillet."""
    return min(a, b) - max(width - abs(a - b), 0) ** 2 / (4 * width)


def distance(p: Vec) -> float:
    """Roughly how far p is outside the hide."""
    p = (abs(p[0]), p[1], p[2])
    head = blend(egg(p, (0, 77, 3), (23, 21, 20.5)), egg(p, (0, 68, 15), (21.5, 12.5, 18)), 5)
    trunk = blend(egg(p, *TUMMY), limb(p, (0, 40, 0), 14, (0, 60, 1), 11), 5)
    tail = min(limb(p, *a, *b) for a, b in zip(TAIL, TAIL[1:]))
    foot = egg(p, (13, 3.6, 4.5), (8.2, 5.6, 11))
    leg = blend(limb(p, (11.5, 22, 0), 9, (13, 6, 0), 6.6), foot, 4)
    arm = blend(limb(p, (14, 47, 3), 5.4, (31, 41, 6), 4.2), math.dist(p, PAW) - 4.9, 2)
    whole = blend(blend(blend(blend(trunk, tail, 5), head, 4), leg, 3), arm, 3)
    return -blend(-whole, p[1], 1.5)


def normal(p: Vec) -> Vec:
    steps = ((0.6, 0, 0), (0, 0.6, 0), (0, 0, 0.6))
    return unit(tuple(distance(add(p, s)) - distance(add(p, s, -1)) for s in steps))


def leave(start: Vec, direction: Vec) -> Vec:
    """Where a ray from inside comes out of the hide."""
    while (depth := -distance(start)) > 0.001:
        start = add(start, direction, 0.8 * depth)
    return start


@dataclass
class Surface:
    colour: str = "ffffff"
    points: list[Vec] = field(default_factory=list)
    normals: list[Vec] = field(default_factory=list)
    uvs: list[Vec] = field(default_factory=list)
    corners: list[int] = field(default_factory=list)
    shapes: dict[str, list[Vec]] = field(default_factory=dict)

    def quad(self, a: int, b: int, c: int, d: int) -> None:
        p = self.points
        if math.dist(p[a], p[c]) > math.dist(p[b], p[d]):
            a, b, c, d = b, c, d, a
        for triangle in ((a, b, c), (a, c, d)):
            self.corners += triangle if len(set(triangle)) == 3 else ()


def hide() -> Surface:
    """Surface nets: a vertex in each cell that the hide crosses, and a quad across each edge."""
    surface = Surface()
    grid = product(range(-20, 21), range(-1, 47), range(-28, 18))
    values = {g: distance(add((0, CELL / 2, 0), g, CELL)) for g in grid}
    vertices: dict[Vec, int] = {}

    def vertex(cell: Vec) -> int:
        if cell not in vertices:
            p = add((CELL / 2, CELL, CELL / 2), cell, CELL)
            for _ in range(6):
                p = add(p, normal(p), -distance(p))
            vertices[cell] = len(surface.points)
            surface.points.append(p)
            surface.normals.append(normal(p))
            surface.uvs.append(markings(p))
        return vertices[cell]

    x, y, z = (1, 0, 0), (0, 1, 0), (0, 0, 1)
    for (g, value), (w, u, v) in product(values.items(), ((x, y, z), (y, z, x), (z, x, y))):
        if (value < 0) != (values.get(add(g, w), 1) < 0):
            ring = [vertex(add(add(g, u, -i), v, -j)) for i, j in ((1, 1), (0, 1), (0, 0), (1, 0))]
            surface.quad(*(ring if value < 0 else ring[::-1]))
    return surface


def markings(p: Vec) -> Vec:
    """u is low on the belly and high on a spot, so edges are finer than the mesh. v is height."""
    belly = egg(p, (0, 33, 18), (14.5, 17.5, 14))
    spot = min(math.dist((abs(p[0]), p[1], p[2]), centre) - radius for centre, radius in SPOTS)
    return (0.5 - 0.48 * clamp(0.5 - belly / 6) + 0.48 * clamp(0.5 - spot / 6), p[1] / 100)


def texture() -> bytes:
    def texel(u: float, y: float) -> bytes:
        green = add((100, 204, 146), (56, 30, 8), clamp(y / 85))
        cream = add((255, 246, 200), (-4, -28, -46), clamp(1.6 - 3 * abs(y % 6 - 3)))
        colour = cream if u < 0.26 else add(green, (-52, -40, -8)) if u > 0.74 else green
        return bytes(round(c) for c in colour)

    def chunk(data: bytes) -> bytes:
        return struct.pack(">I", len(data) - 4) + data + struct.pack(">I", zlib.crc32(data))

    rows = (b"\0" + b"".join(texel(i / 127, j / 2.55) for i in range(128)) for j in range(256))
    return (b"\x89PNG\r\n\x1a\n" + chunk(b"IHDR" + struct.pack(">2I5B", 128, 256, 8, 2, 0, 0, 0))
            + chunk(b"IDAT" + zlib.compress(b"".join(rows))) + chunk(b"IEND"))


def disc(rings: int, spokes: int) -> list[Vec]:
    """The radius, cosine and sine of each point of a disc, from its middle out."""
    turns = [math.tau * j / spokes for j in range(spokes)]
    radii = [math.sin(math.pi / 2 * (i + 1) / rings) for i in range(rings)]
    return [(0, 0, 0)] + [(r, math.cos(a), math.sin(a)) for r in radii for a in turns]


def add_disc(surface: Surface, points: list[Vec], normals: list[Vec], spokes: int) -> None:
    first = len(surface.points)
    surface.points += points
    surface.normals += normals
    for ring, j in product(range(first + 1, len(surface.points), spokes), range(spokes)):
        a, b = ring + j, ring + (j + 1) % spokes
        surface.quad(max(first, a - spokes), a, b, max(first, b - spokes))


def add_horn(onto: Surface, base: Vec, up: Vec, height: float, width: float, thick: float) -> None:
    """A blunt cone, which is `thick` from side to side."""
    along = unit(cross(up, (1, 0, 0)))
    side = cross(along, up)
    points, normals = [], []
    for r, c, s in disc(5, 12):
        r = math.asin(r) * 2 / math.pi
        points.append(add(add(add(base, up, height * (1 - r**2)), side, thick * r * c),
                          along, width * r * s))
        normals.append(unit(add(add(up, side, 2 * height * r * c / thick),
                                along, 2 * height * r * s / width)))
    add_disc(onto, points, normals, 12)


class Patch(NamedTuple):
    """An oval on the face, in degrees as seen from the middle of the head."""

    x: float
    y: float
    width: float
    above: float
    below: float
    curl: float = 0  # how far its ends rise
    lift: float = 0.3  # in centimetres off the hide

    def points(self, side: int, rings: int, spokes: int) -> list[Vec]:
        points = []
        for r, c, s in disc(rings, spokes):
            yaw = math.radians(side * self.x + self.width * r * c)
            pitch = math.radians(self.y + (self.above if s > 0 else self.below) * r * s
                                 + self.curl * (r * c) ** 2)
            ray = unit((math.sin(yaw), math.tan(pitch), math.cos(yaw)))
            points.append(add(leave(HEAD, ray), ray, self.lift))
        return points


def feature(colour: str, rest: Patch, rings: int = 2, spokes: int = 20, **shapes: Patch) -> Surface:
    """A patch and its mirror image, and what each morph target makes of them."""
    surface = Surface(colour)
    for side in (1, -1) if rest.x else (1,):
        points = rest.points(side, rings, spokes)
        add_disc(surface, points, [normal(p) for p in points], spokes)
        for name, shape in shapes.items():
            surface.shapes.setdefault(name, []).extend(shape.points(side, rings, spokes))
    return surface


def surfaces() -> dict[str, Surface]:
    crest, claws = Surface("ff9550"), Surface("fff3d6")
    for inside, up, size in [(HEAD, (0, 1, 0.15), 6), (HEAD, (0, 1, -0.4), 8),
                             (HEAD, (0, 0.8, -1), 8), (HEAD, (0, 0.12, -1), 6.5),
                             ((0, 47, 0), (0, 0.3, -1), 6.5), ((0, 33, -6), (0, 0.7, -1), 7),
                             ((0, 22, -24), (0, 1, -0.5), 6), ((0, 20, -36), (0, 1, -0.2), 5),
                             ((0, 21, -46), (0, 1, 0), 3.8)]:
        base = add(leave(inside, unit(up)), unit(up), -2)
        add_horn(crest, base, unit(up), size + 2, 0.85 * size, 0.5 * size)
    for side, spread in product((1, -1), (-0.55, 0, 0.55)):
        out = unit((spread, 0, 1))
        add_horn(claws, add(leave((13 * side, 2.8, 6), out), out, -1.2), out, 3.2, 2.3, 2.4)
        out = unit((side, spread - 0.3, 0.35))
        add_horn(claws, add((PAW[0] * side, *PAW[1:]), out, 4.2), out, 2.4, 1.6, 1.6)
    return {
        "hide": hide(),
        "crest": crest,
        "claws": claws,
        "eyes": feature("2a1c24", Patch(31, 27, 10.5, 12, 12, 0, 0.45), 3, 28,
                        blink=Patch(31, 29, 11, 1.7, 1.7, -5.5, 0.45)),
        "glints": feature("ffffff", Patch(28.5, 32, 3.9, 3.7, 3.7, 0, 0.75),
                          blink=Patch(28, 29, 0.2, 0.2, 0.2, 0, 0.1)),
        "cheeks": feature("ffa496", Patch(53, 3, 9.5, 6, 6), smile=Patch(54, 6, 10.5, 6, 6)),
        "nostrils": feature("3c8f6c", Patch(9, 4, 1.8, 1.6, 1.6)),
        "mouth": feature("6e2632", Patch(0, -11, 26, 1.1, 1.1, 6, 0.35), 5, 40,
                         smile=Patch(0, -9, 24, 0.6, 15, 4.5, 0.35)),
        "tongue": feature("ff8488", Patch(0, -11, 8, 0.2, 0.2, 0.6, 0.25), 3,
                          smile=Patch(0, -19.3, 10.5, 3.6, 3.4, 0.6, 0.75)),
    }


def joints(p: Vec) -> list[tuple[str, str, Vec, float]]:
    """Each joint's name, parent and place, and how much of its parent's weight it takes at p."""
    def ramp(value: float, start: float, end: float) -> float:
        t = clamp((value - start) / (end - start))
        return t * t * (3 - 2 * t)

    x, y, z = p
    clear = ramp(egg(p, *TUMMY), -1, 6.5)  # so that limbs leave the tummy round
    rows = [("pelvis", "", (0, 24, 0), 1), ("chest", "pelvis", (0, 37, 1), ramp(y, 27, 47))]
    for s, k in ((".L", 1), (".R", -1)):
        arm = ramp(k * x, 11, 23) * ramp(limb(p, (14 * k, 47, 3), 0, (37 * k, 39, 7), 0), 13, 6)
        leg = clear * ramp(y, 30, 18) * ramp(k * x, 0, 4.5) * ramp(z, -16, -8)
        rows += [("upper_arm" + s, "chest", (16 * k, 46, 3), arm * clear),
                 ("forearm" + s, "upper_arm" + s, (24 * k, 43.5, 4.5), ramp(k * x, 21, 31)),
                 ("thigh" + s, "pelvis", (11.5 * k, 22, 0), leg),
                 ("shin" + s, "thigh" + s, (12.3 * k, 13.5, 2), ramp(y, 19, 9)),
                 ("foot" + s, "shin" + s, (13 * k, 5, 0), ramp(y - 0.3 * z, 10, 3))]
    return rows + [("neck", "chest", (0, 51, 1), ramp(y + 0.2 * z, 47, 56)),
                   ("head", "neck", (0, 58, 2), ramp(y + 0.2 * z, 52, 60)),
                   ("tail_base", "pelvis", (0, 26, -13), ramp(z, -7, -23)),
                   ("tail_middle", "tail_base", (0, 21, -27), ramp(z, -16, -39)),
                   ("tail_end", "tail_middle", (0, 20, -42), ramp(z, -31, -53))]


def influences(p: Vec) -> tuple[bytes, bytes]:
    """The four joints that move p most, and their weights, which add up to 255."""
    weights = {"": 1.0}
    for name, parent, _, share in joints(p):
        # An arm also takes from the pelvis, which reaches as high as the armpit.
        givers = [parent, "pelvis"] if name.startswith("upper_arm") else [parent]
        weights[name] = share * sum(weights[giver] for giver in givers)
        weights.update({giver: weights[giver] * (1 - share) for giver in givers})
    best = sorted(enumerate(list(weights.values())[1:]), key=lambda pair: -pair[1])[:4]
    shares = [int(255 * weight / sum(w for _, w in best)) for _, weight in best]
    shares[0] += 255 - sum(shares)
    return bytes(joint if share else 0 for (joint, _), share in zip(best, shares)), bytes(shares)


def glb(parts: dict[str, Surface]) -> bytes:
    data = bytearray()
    views: list[dict[str, int]] = []
    accessors: list[dict[str, object]] = []

    def view(content: bytes, **more: int) -> int:
        views.append({"buffer": 0, "byteOffset": len(data), "byteLength": len(content), **more})
        data.extend(content + bytes(-len(content) % 4))
        return len(views) - 1

    def accessor(content: bytes, target: int, **more: object) -> int:
        accessors.append({"bufferView": view(content, target=target), **more})
        return len(accessors) - 1

    def vectors(rows: Sequence[Vec], scale: float = 1) -> int:
        # A float holds these multiples exactly, so the bounds are exact too.
        rows = [tuple(round(x * scale * 2**16) / 2**16 for x in row) for row in rows]
        return accessor(b"".join(struct.pack(f"<{len(row)}f", *row) for row in rows), 34962,
                        componentType=5126, count=len(rows), type=f"VEC{len(rows[0])}",
                        min=[min(c) for c in zip(*rows)], max=[max(c) for c in zip(*rows)])

    primitives, materials = [], []
    for index, (name, part) in enumerate(parts.items()):
        attributes = {"POSITION": vectors(part.points, 0.01), "NORMAL": vectors(part.normals)}
        for key, rows in zip(("JOINTS_0", "WEIGHTS_0"), zip(*map(influences, part.points))):
            attributes[key] = accessor(b"".join(rows), 34962, componentType=5121, count=len(rows),
                                       type="VEC4", normalized=key == "WEIGHTS_0")
        colour = [round((c / 255) ** 2.2, 4) for c in bytes.fromhex(part.colour + "ff")]
        paint = {"baseColorFactor": colour, "metallicFactor": 0, "roughnessFactor": 0.7}
        if part.uvs:
            attributes["TEXCOORD_0"] = vectors(part.uvs)
            paint["baseColorTexture"] = {"index": 0}
        moves = [[add(q, p, -1) for p, q in zip(part.points, part.shapes.get(target, part.points))]
                 for target in TARGETS]
        indices = accessor(struct.pack(f"<{len(part.corners)}H", *part.corners), 34963,
                           componentType=5123, count=len(part.corners), type="SCALAR")
        materials.append({"name": name, "pbrMetallicRoughness": paint})
        primitives.append({"attributes": attributes, "indices": indices, "material": index,
                           "targets": [{"POSITION": vectors(move, 0.01)} for move in moves]})
    bones = joints(HEAD)
    places = {"": (0, 0, 0)} | {name: add((0, 0, 0), at, 0.01) for name, _, at, _ in bones}
    nodes: list[dict[str, object]] = []
    for name, parent, _, _ in bones:
        children = [i for i, bone in enumerate(bones) if bone[1] == name]
        nodes.append({"name": name, "translation": add(places[name], places[parent], -1)}
                     | ({"children": children} if children else {}))
    binds = b"".join(struct.pack("<16f", *[1, 0, 0, 0, 0] * 2, 1, 0, -x, -y, -z, 1)
                     for x, y, z in list(places.values())[1:])
    accessors += [dict(bufferView=view(binds), componentType=5126, count=len(bones), type="MAT4")]
    image = {"bufferView": view(texture()), "mimeType": "image/png"}
    text = json.dumps({
        "asset": {"version": "2.0"}, "scene": 0, "scenes": [{"nodes": [0, len(nodes)]}],
        "nodes": nodes + [{"name": "dinosaur", "mesh": 0, "skin": 0}],
        "skins": [{"joints": list(range(len(nodes))), "inverseBindMatrices": len(accessors) - 1}],
        "meshes": [{"primitives": primitives, "extras": {"targetNames": TARGETS}}],
        "materials": materials, "images": [image], "textures": [{"source": 0, "sampler": 0}],
        "samplers": [{"wrapS": 33071, "wrapT": 33071}],
        "accessors": accessors, "bufferViews": views, "buffers": [{"byteLength": len(data)}],
    }, separators=(",", ":")).encode()
    text += b" " * (-len(text) % 4)
    return (struct.pack("<4s3I4s", b"glTF", 2, 28 + len(text) + len(data), len(text), b"JSON")
            + text + struct.pack("<I4s", len(data), b"BIN") + data)


if __name__ == "__main__":
    (Path(__file__).resolve().parent.parent / "dinosaur/dinosaur.glb").write_bytes(glb(surfaces()))
