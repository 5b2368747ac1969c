# With ROS 2 sourced, these targets use it. Without, they install rclpy's wheels into the venv.
VENV ?= .venv
PYTHON ?= python3
PREFIX := $(abspath $(VENV))
BIN := $(PREFIX)/bin
PIP := flock $(PREFIX)/pyvenv.cfg $(BIN)/pip install --quiet --disable-pip-version-check
export GAZEBO_ENV ?= $(PREFIX)/gazebo
CONDA ?= $(firstword $(foreach name,micromamba mamba conda,$(shell command -v $(name))))

ifdef ROS_DISTRO
VENV_FLAGS := --system-site-packages
PACKAGES := -r requirements-jazzy.txt huggingface-hub mypy playwright pytest-xdist ruff tokenizers types-PyYAML
SELF := --no-deps -e .
export LD_LIBRARY_PATH := $(PREFIX)/lib$(if $(LD_LIBRARY_PATH),:$(LD_LIBRARY_PATH))
else
PACKAGES := -e '.[test,ros-wheels]'
endif
export AMENT_PREFIX_PATH := $(PREFIX)$(if $(AMENT_PREFIX_PATH),:$(AMENT_PREFIX_PATH))

.PHONY: setup interfaces kernels test demo gazebo gazebo-env bench lint

setup: interfaces kernels

kernels: $(VENV)/installed
	$(BIN)/tamp-sampler compile

interfaces: $(VENV)/installed
	@flock $(PREFIX)/pyvenv.cfg scripts/build_interfaces.sh $(PREFIX)

$(VENV)/installed: pyproject.toml setup.py requirements-jazzy.txt
	test -x $(BIN)/python || $(PYTHON) -m venv $(VENV_FLAGS) $(VENV)
	$(PIP) $(PACKAGES)
	$(if $(SELF),$(PIP) $(SELF))
	touch $@

# Only training needs PyTorch, so `setup` and `demo` leave it out.
$(VENV)/torch: | $(VENV)/installed
	$(PIP) torch==2.13.0
	touch $@

test: setup $(VENV)/torch
ifdef ARGS
	$(BIN)/python -m pytest $(ARGS)
else
	OMP_NUM_THREADS=1 $(BIN)/python -m pytest -m "not realtime" -n auto --maxprocesses 4 --dist loadfile
	$(BIN)/python -m pytest -m realtime
endif

demo: setup
	$(BIN)/tamp-sampler demo --nodes $(ARGS)

gazebo: gazebo-env setup
	$(BIN)/tamp-sampler gazebo $(ARGS)

gazebo-env: $(GAZEBO_ENV)/installed

# Harmonic, and Ionic's Python bindings, which speak with it. Their list of types would clash.
$(GAZEBO_ENV)/installed:
	$(if $(CONDA),,$(error Gazebo comes from conda-forge; install micromamba, mamba or conda first))
	@echo "Installing Gazebo into $(GAZEBO_ENV): 0.8 GB to download, 3 GB on disk."
	$(CONDA) create --yes --quiet --prefix $(GAZEBO_ENV) --override-channels --channel conda-forge \
	  libgz-sim8 gz-transport14-python gz-msgs11-python \
	  python=$$($(PYTHON) -c 'import sys; print(*sys.version_info[:2], sep=".")')
	rm -f $(GAZEBO_ENV)/share/gz/protos/gz-msgs11.gz_desc
	touch $@

bench: setup $(VENV)/torch
	$(BIN)/python -m benchmarks $(ARGS)

lint: interfaces
	$(BIN)/python -m ruff format --check .
	$(BIN)/python -m ruff check .
	$(BIN)/python -m mypy
