#!/bin/sh
# Makes a photo ready for an A4 plotter with a 0.3 mm nib, and a PNG of how the plot will look.
set -e
engrave portrait "$1" --page A4 --vignette --pen 0.3mm --preview plot.png -o plot.svg
