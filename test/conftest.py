"""What to skip where, and fixtures for the tests that talk to nodes in other processes."""

import importlib.util
import itertools
import os

import pytest

# Without this, rclpy sends an int in a float field as garbage.
os.environ["ROS_PYTHON_CHECK_FIELDS"] = "1"
pytest.register_assert_rewrite("manual_commands")

_numbers = itertools.count()
# `make test` installs these; a robot's environment, as for `colcon test`, need not have them.
OPTIONAL = ("torch", "playwright")


class Module(pytest.Module):
    """A file of tests that is skipped, and says so, where it imports an optional part in vain."""

    def collect(self):
        try:
            return super().collect()
        except self.CollectError as error:
            if (missing := getattr(error.__cause__, "name", None)) in OPTIONAL:
                pytest.skip(f"needs {missing}; pip install it", allow_module_level=True)
            raise


def pytest_pycollect_makemodule(module_path, parent):
    return Module.from_parent(parent, path=module_path)


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    for item in items:
        if "ros_domain" in item.fixturenames or item.get_closest_marker("full_ros"):
            item.add_marker(pytest.mark.realtime)


def pytest_runtest_setup(item):
    """`@pytest.mark.full_ros("tf2_ros")` skips the test where that module is not installed."""
    for mark in item.iter_markers("full_ros"):
        for module in mark.args:
            if importlib.util.find_spec(module) is None:
                pytest.skip(f"needs {module} from a full ROS 2 installation; source one")
    for mark in item.iter_markers("ros_packages"):
        from ament_index_python import get_packages_with_prefixes

        if missing := set(mark.args) - set(get_packages_with_prefixes()):
            pytest.skip(f"needs the ROS packages {', '.join(sorted(missing))}")


@pytest.fixture(scope="session")
def ros_domain(tmp_path_factory):
    import rclpy

    from tamp_sampler_ros.ros.processes import private_domain

    os.environ["ROS_HOME"] = os.environ["XDG_STATE_HOME"] = str(tmp_path_factory.mktemp("home"))
    with private_domain():
        rclpy.init(signal_handler_options=rclpy.SignalHandlerOptions.NO)
        yield
        rclpy.shutdown()


def _graph(tmp_path_factory):
    from ros_graph import Graph

    graph = Graph(f"/test_{next(_numbers)}", tmp_path_factory.mktemp("nodes"))
    yield graph
    graph.close()


@pytest.fixture
def ros(ros_domain, tmp_path_factory):
    """A `Graph`: a client in a namespace of its own, which starts nodes and ends them after."""
    yield from _graph(tmp_path_factory)


@pytest.fixture(scope="module")
def shared_ros(ros_domain, tmp_path_factory):
    """The same for a whole module, since a node takes seconds to start."""
    yield from _graph(tmp_path_factory)
