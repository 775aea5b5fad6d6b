"""Reads the ball's picture as PNG, and writes it as a flat GLB with the morphs squash and stretch."""

import json
import struct
import sys

Point = tuple[float, float]

# The picture's square, in which the ball stands on the origin.
LEFT, BOTTOM, SIDE, CELLS = -52, -2, 104, 26
EYES = 56


def squash(x: float, y: float) -> Point:
    """Flat and wide, fullest low down, and with its eyes screwed up."""
    from_eyes = y - EYES
    squint = max(0, min(abs(from_eyes), (22 - abs(from_eyes)) * 10 / 12)) * (1 if from_eyes > 0 else -1)
    y -= 0.6 * squint * max(0, min(1, (42 - abs(x)) / 18))
    return x * (1.6 - 0.003 * y), y * (0.42 + 0.0016 * y)


def stretch(x: float, y: float) -> Point:
    return x * 0.78, y * 1.32


def main() -> None:
    data = bytearray()
    views: list[dict[str, int]] = []
    accessors: list[dict[str, object]] = []

    def view(content: bytes) -> int:
        views.append({"buffer": 0, "byteOffset": len(data), "byteLength": len(content)})
        data.extend(content + bytes(-len(content) % 4))
        return len(views) - 1

    def vectors(rows: list[tuple[float, ...]]) -> int:
        form = f"<{len(rows[0])}f"
        packed = [struct.pack(form, *row) for row in rows]
        columns = list(zip(*(struct.unpack(form, row) for row in packed)))
        accessors.append({"bufferView": view(b"".join(packed)), "componentType": 5126,
                          "count": len(rows), "type": f"VEC{len(columns)}",
                          "min": [min(c) for c in columns], "max": [max(c) for c in columns]})
        return len(accessors) - 1

    n = CELLS + 1
    grid = [(i / CELLS, j / CELLS) for j in range(n) for i in range(n)]
    points = [(LEFT + SIDE * u, BOTTOM + SIDE * v) for u, v in grid]
    corners = [j * n + i + k for j in range(CELLS) for i in range(CELLS) for k in (0, 1, n + 1, 0, n + 1, n)]
    accessors.append({"bufferView": view(struct.pack(f"<{len(corners)}H", *corners)),
                      "componentType": 5123, "count": len(corners), "type": "SCALAR"})
    shapes = [squash, stretch]
    primitive = {
        "indices": 0, "material": 0,
        "attributes": {"POSITION": vectors([(x, y, 0) for x, y in points]),
                       "TEXCOORD_0": vectors([(u, 1 - v) for u, v in grid])},
        "targets": [{"POSITION": vectors([(shape(x, y)[0] - x, shape(x, y)[1] - y, 0) for x, y in points])}
                    for shape in shapes]}
    image = {"bufferView": view(sys.stdin.buffer.read()), "mimeType": "image/png"}
    text = json.dumps({
        "asset": {"version": "2.0"}, "extensionsUsed": ["KHR_materials_unlit"],
        "scene": 0, "scenes": [{"nodes": [0]}], "nodes": [{"name": "ball", "mesh": 0}],
        "meshes": [{"primitives": [primitive], "extras": {"targetNames": [s.__name__ for s in shapes]}}],
        "materials": [{"pbrMetallicRoughness": {"baseColorTexture": {"index": 0}}, "alphaMode": "BLEND",
                       "doubleSided": True, "extensions": {"KHR_materials_unlit": {}}}],
        "textures": [{"source": 0}], "images": [image],
        "accessors": accessors, "bufferViews": views, "buffers": [{"byteLength": len(data)}],
    }, separators=(",", ":")).encode()
    text += b" " * (-len(text) % 4)
    sys.stdout.buffer.write(struct.pack("<4sIII4s", b"glTF", 2, 28 + len(text) + len(data), len(text), b"JSON")
                            + text + struct.pack("<I4s", len(data), b"BIN\0") + data)


if __name__ == "__main__":
    main()
