#!/usr/bin/env bash
# Makes the fox's pictures from their drawings, with rsvg-convert and ImageMagick.
# A drawing's coordinates are the scene's at rest, but with y down, and a unit is two pixels.
set -euo pipefail
cd "$(dirname "$0")"

for drawing in cut-out/*.svg; do
  rsvg-convert --zoom 2 "$drawing" | convert - -strip -quality 90 "PNG32:../${drawing%.svg}.png"
done
