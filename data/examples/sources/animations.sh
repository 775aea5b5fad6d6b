#!/usr/bin/env bash
# Makes the pictures of the animated examples, with rsvg-convert and ImageMagick, their meshes,
# and the synthetic capture.
set -euo pipefail
cd "$(dirname "$0")"

# picture NAME PIXELS_TO_A_UNIT
picture() {
  rsvg-convert --zoom "$2" "$1.svg" | convert - -strip -quality 90 PNG32:-
}

picture ball/ball 4 | python3 ball.py >../ball/ball.glb
picture ball/floor 2 >../ball/floor.png
picture ball/shadow 2 >../ball/shadow.png
picture fox-walk/leg 2 >../fox-walk/leg.png
picture fox-walk/lane 1 >../fox-walk/lane.png
picture dinosaur-walk/lawn 1 >../dinosaur-walk/lawn.png
"${TRAMMEL_CLI:-trammel-cli}" convert synthetic-walk.trammel ../captured-walk/synthetic-walk.bvh
"${TRAMMEL_CLI:-trammel-cli}" convert cube/cube.obj ../cube/cube.glb
