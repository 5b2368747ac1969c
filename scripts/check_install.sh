#!/usr/bin/env bash
# Install the last commit as a new user would, in FOLDER, and run it. It downloads about 1 GB.
#   wheel, git  pip installs a wheel, or a git URL, into a new environment; then the demo runs.
#   jazzy       `colcon build` and `colcon test`, with wheels in the versions of Jazzy's packages.
# FOLDER's downloads are used again. PYTHON chooses the interpreter; `jazzy` needs 3.12.
set -euo pipefail
[[ $# == 2 && $1 =~ ^(wheel|git|jazzy)$ ]] || { echo "usage: $0 wheel|git|jazzy FOLDER" >&2; exit 2; }
source=$(cd "$(dirname "$0")/.." && pwd)
mkdir -p "$2" && cd "$2"
unset PYTHONPATH AMENT_PREFIX_PATH CMAKE_PREFIX_PATH
python=${PYTHON:-$([ "$1" = jazzy ] && echo python3.12 || echo python3)}
clone=src/tamp_sampler_ros

[ -d .venv ] || "$python" -m venv .venv
# shellcheck disable=SC1091
. .venv/bin/activate
[ -d $clone ] || git clone --quiet "$source" $clone
git -C $clone pull --quiet --ff-only

if [ "$1" != jazzy ]; then
  package="git+file://${source// /%20}"
  if [ "$1" = wheel ]; then
    pip wheel --quiet --no-deps --wheel-dir dist "./$clone"
    package=$(echo dist/*.whl)
  fi
  pip uninstall --quiet --yes tamp_sampler_ros 2>/dev/null
  pip install --quiet "$package"
  tamp-sampler demo
  tamp-sampler examples --out examples
  tamp-sampler plan examples/problems/handover.yaml --sampler learned --out plans
  rm -r examples
  exit
fi

# In place of apt and rosdep. PyPI's Pinocchio asks for NumPy 2, so pip warns, but it runs on 1.26.
if [ ! -e .venv/like_jazzy ]; then
  python -c 'import sys, tomllib
extras = tomllib.load(sys.stdin.buffer)["project"]["optional-dependencies"]
print(*extras["ros-wheels"], sep="\n")' <$clone/pyproject.toml >.venv/ros-wheels.txt
  pip install --quiet pin==4.1.0 coal==3.0.3
  pip install --quiet -r .venv/ros-wheels.txt -r $clone/test/jazzy_versions.txt
  "$source/scripts/mend_ros_wheels.sh" .venv
  # Like apt's colcon, this one runs on a Python that has none of our dependencies.
  python -m venv .colcon && .colcon/bin/pip install --quiet colcon-common-extensions
  touch .venv/like_jazzy
fi
export PATH=$PATH:$PWD/.colcon/bin AMENT_PREFIX_PATH=$VIRTUAL_ENV CMAKE_PREFIX_PATH=$VIRTUAL_ENV

# From here on, as in docs/install.md.
pip install --quiet -r $clone/requirements-jazzy.txt
colcon build
# shellcheck disable=SC1091
set +u && . install/setup.bash
tamp-sampler compile
python -c 'import sys, numpy; print("Python", sys.version.split()[0], "NumPy", numpy.__version__)'
# DDS discovers by multicast, so the tests get a network of their own with only loopback in it.
unshare --map-root-user --net sh -c 'ip link set lo up && colcon test --event-handlers console_direct+'
colcon test-result --verbose
