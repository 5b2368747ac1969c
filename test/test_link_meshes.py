"""A link's collision mesh is checked whole."""

import coal
import numpy as np
import pytest
import trimesh
from simulated import load_cell

from tamp_sampler_ros.geometry.triangles import triangles
from tamp_sampler_ros.model.pose import from_xyz_rpy
from tamp_sampler_ros.model.uris import resolve
from tamp_sampler_ros.robot.cell import Cell
from tamp_sampler_ros.robot.meshes import Meshes, collide

BOX = trimesh.creation.box((0.1, 0.1, 0.1))


@pytest.mark.parametrize("second", [BOX, trimesh.creation.icosphere(1, 0.05)], ids=["box", "ball"])
def test_the_second_material_of_a_link_collides(tmp_path, second):
    lines, count = ["mtllib two.mtl", "o part"], 1
    for name, piece, z in (("a", BOX, 0.0), ("b", second, 0.3)):
        lines += [f"v {x} {y} {h + z}" for x, y, h in piece.vertices]
        lines += [f"usemtl {name}", *(f"f {a} {b} {c}" for a, b, c in piece.faces + count)]
        count += len(piece.vertices)
    (tmp_path / "two.obj").write_text("\n".join(lines))
    (tmp_path / "two.mtl").write_text("newmtl a\nKd 1 0 0\nnewmtl b\nKd 0 1 0\n")
    file = load_cell().file
    first, other = file.robots
    mast = f"""<link name="mast"><collision><geometry><mesh filename="{tmp_path}/two.obj"/>
        </geometry></collision></link><joint name="mast" type="fixed"><origin xyz="-0.3 0 0"/>
        <parent link="panda_link0"/><child link="mast"/></joint></robot>"""
    urdf = resolve(first.urdf).read_text(encoding="utf-8").replace("</robot>", mast)
    (tmp_path / "mast.urdf").write_text(urdf, encoding="utf-8")
    first = first.model_copy(update={"urdf": str(tmp_path / "mast.urdf")})
    parts = Meshes(Cell(file.model_copy(update={"robots": (first, other)}))).parts
    (shape,) = (part.shape for part in parts if part.link.endswith("mast"))
    assert collide(shape, np.eye(4), coal.Sphere(0.01), from_xyz_rpy((0, 0, 0.35)))
    assert not collide(shape, np.eye(4), coal.Sphere(0.01), from_xyz_rpy((0, 0, 0.38)))
    assert trimesh.Trimesh(*triangles(shape)).volume > BOX.volume + second.volume - 1e-6
