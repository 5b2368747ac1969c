#!/bin/sh
# The ROS wheels in the environment at $1 name the Python folders of the machine that built them.
set -eu
[ -d "$1/share" ] || exit 0
grep -rlZ --include='*_pyExport.cmake' '"/opt/python' "$1/share" |
  xargs -0r sed -i 's|"/opt/python[^"]*"|""|'
