#!/bin/sh
# Makes a photo ready for an A4 plotter with a 0.3 mm nib, and a PNG of how the plot will look.
set -e
for format in svg png; do
  engrave portrait "$1" --width 190mm --height 277mm --vignette --pen 0.3mm --dpi 200 -o "plot.$format"
done
