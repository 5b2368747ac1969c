"""The package's structure: which way imports point, who knows ROS, and one meaning for a name."""

import ast
from collections import Counter, defaultdict
from graphlib import TopologicalSorter

from tamp_sampler_ros.paths import PACKAGE

LAYERS = (
    *("paths", "model", "jit", "geometry", "robot", "collision", "planning", "perception"),
    *("teaching", "execution", "simulation", "training", "ros", "apps", "__init__"),
)
GENERATED = ("msg", "srv", "action")
ROS = ("rclpy", "launch", "launch_ros", "moveit", "tf2_ros", "domain_coordinator")
MOST_MODULES = 16
MODULES = {
    path.relative_to(PACKAGE).with_suffix("").parts: ast.parse(path.read_text(encoding="utf-8"))
    for path in PACKAGE.rglob("*.py")
}


def imports():
    """Pairs of a module and what it imports, also within functions, each as the parts of a name."""
    for module, tree in MODULES.items():
        for node in ast.walk(tree):
            if isinstance(node, ast.ImportFrom):
                assert not node.level, f"{module}: a relative import would escape these checks"
                yield from ((module, (*node.module.split("."), a.name)) for a in node.names)
            elif isinstance(node, ast.Import):
                yield from ((module, tuple(a.name.split("."))) for a in node.names)


OWN = [
    (m, name[1:]) for m, name in imports() if name[0] == PACKAGE.name and name[1] not in GENERATED
]


def test_a_folder_imports_only_those_before_it():
    assert len(OWN) > 1000
    assert {module[0] for module in MODULES} == set(LAYERS)
    assert not [(m, name) for m, name in OWN if LAYERS.index(name[0]) > LAYERS.index(m[0])]


def test_only_the_ros_folder_imports_ros():
    def is_ros(name):
        ours = name[0] == PACKAGE.name and name[1] in GENERATED
        return ours or name[0] in ROS or name[0].endswith(("_msgs", "_srvs", "_interfaces"))

    assert {module[0] for module, name in imports() if is_ros(name)} == {"ros"}


def test_sub_packages_of_a_folder_form_no_cycle():
    folders, needs = {module[:-1] for module in MODULES}, defaultdict(set)
    for module, name in OWN:
        user, used = module[:2], name[:2]
        if user != used and {user, used} <= folders:
            needs[user].add(used)
    assert ("ros", "control") in needs["ros", "nodes"]
    TopologicalSorter(needs).prepare()


def test_no_folder_hides_a_sub_package():
    sizes = Counter(module[:-1] for module in MODULES if module[-1] != "__init__")
    assert not {folder: size for folder, size in sizes.items() if size > MOST_MODULES}


def test_no_class_name_is_defined_twice():
    places = defaultdict(list)
    for module, tree in MODULES.items():
        for node in ast.walk(tree):
            if isinstance(node, ast.ClassDef):
                places[node.name].append(".".join(module))
    assert not {name: modules for name, modules in places.items() if len(modules) > 1}
