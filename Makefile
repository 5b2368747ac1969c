# With ROS 2 sourced, these targets use it. Without, they install rclpy's wheels into the venv.
VENV ?= .venv
PYTHON ?= python3
PREFIX := $(abspath $(VENV))
BIN := $(PREFIX)/bin
PIP := flock $(PREFIX)/pyvenv.cfg $(BIN)/pip install --quiet --disable-pip-version-check

ifdef ROS_DISTRO
VENV_FLAGS := --system-site-packages
PACKAGES := -e '.[test]' "numpy==$$($(PYTHON) -c 'import numpy; print(numpy.__version__)')"
export LD_LIBRARY_PATH := $(PREFIX)/lib$(if $(LD_LIBRARY_PATH),:$(LD_LIBRARY_PATH))
else
PACKAGES := -e '.[test,ros-wheels]'
endif
export AMENT_PREFIX_PATH := $(PREFIX)$(if $(AMENT_PREFIX_PATH),:$(AMENT_PREFIX_PATH))

.PHONY: setup interfaces test demo bench lint

setup: interfaces
	$(BIN)/tamp-sampler compile

interfaces: $(VENV)/installed
	@flock $(PREFIX)/pyvenv.cfg scripts/build_interfaces.sh $(PREFIX)

$(VENV)/installed: pyproject.toml setup.py
	test -x $(BIN)/python || $(PYTHON) -m venv $(VENV_FLAGS) $(VENV)
	$(PIP) $(PACKAGES)
	touch $@

# Only training needs PyTorch, so `setup` and `demo` leave it out.
$(VENV)/torch: | $(VENV)/installed
	$(PIP) torch==2.13.0
	touch $@

test: setup $(VENV)/torch
	$(BIN)/python -m pytest $(ARGS)

demo: setup
	$(BIN)/python -m tamp_sampler_ros.ros.demo $(ARGS)

bench: setup $(VENV)/torch
	$(BIN)/python -m benchmarks $(ARGS)

lint: interfaces
	$(BIN)/python -m ruff format --check .
	$(BIN)/python -m ruff check .
	$(BIN)/python -m mypy
