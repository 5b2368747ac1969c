#!/bin/sh
# Build the messages, services, actions and node executables into the virtual environment at $1.
set -eu
venv=$1
source=$(cd "$(dirname "$0")/.." && pwd)
build=$venv/build
export PATH="$venv/bin:$PATH"
export CMAKE_PREFIX_PATH="$venv${CMAKE_PREFIX_PATH:+:$CMAKE_PREFIX_PATH}"

contents=$(cd "$source" && cksum CMakeLists.txt msg/* srv/* action/* && ls ./*/ros/nodes/*_node.py)
[ "$contents" != "$(cat "$build/contents" 2>/dev/null)" ] || exit 0

# Show what CMake printed only if it fails.
quietly() {
  "$@" >"$venv/build.log" 2>&1 || { cat "$venv/build.log" >&2; exit 1; }
}

echo "Building the ROS interfaces; this takes a minute or two."
"$source/scripts/mend_ros_wheels.sh" "$venv"
quietly cmake -S "$source" -B "$build" -DRUN_FROM_CHECKOUT=ON -DBUILD_TESTING=OFF \
  -DCMAKE_INSTALL_PREFIX="$venv" -DPYTHON_INSTALL_DIR=lib/interfaces \
  -DPython3_EXECUTABLE="$venv/bin/python"
quietly cmake --build "$build" --target install --parallel "$(nproc)"

share=$venv/share/tamp_sampler_ros
ln -sf -t "$share" "$source/config"
# `ros2 launch` looks into no linked folder, so each file is linked.
rm -rf "$share/launch" && mkdir "$share/launch"
ln -s -t "$share/launch" "$source"/launch/*.launch.py
# The checkout comes first; its __init__.py adds the generated modules to the package.
site=$(python -c 'import sysconfig; print(sysconfig.get_path("purelib"))')
printf '%s\n' "$source" "$venv/lib/interfaces" >"$site/tamp_sampler_ros.pth"
echo "$contents" >"$build/contents"
