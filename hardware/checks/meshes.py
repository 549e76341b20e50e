"""Each file to print is closed, lies on the bed and needs no support."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

import manifold3d
import trimesh

_LAYER = 0.4
_REACH = 0.45  # that one layer may stand out from the last: a little over 45 degrees
_BRIDGE = 16.0


def load(path: Path) -> Any:
    return trimesh.load_mesh(path)


def solid(mesh: Any) -> Any:
    shape = manifold3d.Manifold(
        manifold3d.Mesh(mesh.vertices.astype("float32"), mesh.faces.astype("uint32"))
    )
    # An empty solid would collide with nothing, and so pass.
    if shape.is_empty():
        raise ValueError(f"not a solid: {shape.status()}")
    return shape


def _unsupported(shape: Any) -> Iterator[float]:
    """The heights at which something would be printed on air."""
    layers = [
        shape.slice(_LAYER * (n + 0.45)) for n in range(int(shape.bounding_box()[5] / _LAYER))
    ]
    for n in range(1, len(layers)):
        held = layers[n - 1].offset(_REACH, manifold3d.JoinType.Round)
        for island in (layers[n] - held).decompose():
            if island.area() < 0.2:
                continue
            # A bridge is held at two places, or all round.
            anchors = island.offset(_REACH + 0.3, manifold3d.JoinType.Round) ^ layers[n - 1]
            near = held.offset(_BRIDGE / 2, manifold3d.JoinType.Round)
            if anchors.num_contour() < 2 or not (island - near).is_empty():
                yield n * _LAYER


def mesh_problems(name: str, mesh: Any) -> Iterator[str]:
    if not mesh.is_volume:
        yield f"{name} is an open mesh"
        return
    shape = solid(mesh)
    if any(abs(piece.bounding_box()[2]) > 0.02 for piece in shape.decompose()):
        yield f"{name} has a piece that is not on the bed"
    elif (height := next(_unsupported(shape), None)) is not None:
        yield f"{name} needs support at {height:.1f} mm"
