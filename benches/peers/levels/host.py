"""A host of the shared library that times its calls. It uses only what the first release has."""

import ctypes
import time
from ctypes import byref, c_double, c_int64, c_size_t, c_uint32, c_uint64, c_void_p
from typing import Any

from plans import Outline

INSTANCE_BYTES = 72
MOST_INSTANCES = 1_500_000
BUFFER = ctypes.create_string_buffer(MOST_INSTANCES * INSTANCE_BYTES)


class Point(ctypes.Structure):
    _fields_ = (("at", c_double * 2), ("tangents", c_double * 4), ("flags", c_uint32 * 2))


class Curve(ctypes.Structure):
    _fields_ = (
        ("id", c_int64),
        ("points", c_void_p),
        ("point_count", c_size_t),
        ("point_stride", c_size_t),
        ("names", c_void_p * 2),
        ("width", c_double),
        ("role", c_uint32),
        ("rest", c_uint32 * 3),
    )


class Level:
    """A level in one library, with its last snapshot. Each timed method gives milliseconds."""

    def __init__(self, library: ctypes.CDLL, plan: list[Outline], params: dict[str, float]) -> None:
        self.library, self.handle, self.snapshot = library, c_uint64(), c_uint64()
        self.count = c_size_t()
        self.points = [(Point * len(ring))(*(Point((x, y)) for x, y in ring)) for _, ring in plan]
        self.curves = (Curve * len(plan))()
        for index, (curve, points) in enumerate(zip(self.curves, self.points, strict=True)):
            curve.id, curve.role = index + 1, plan[index][0]
            curve.points, curve.point_count = ctypes.addressof(points), len(points)
            curve.point_stride = ctypes.sizeof(Point)
        self.call("level_create", byref(self.handle))
        for name, value in params.items():
            self.call("params_set", self.handle, name.encode(), c_double(value))

    def __del__(self) -> None:
        for handle in (self.handle, self.snapshot):
            self.library.lsm_destroy(handle, None)

    def call(self, name: str, *arguments: Any) -> None:
        if getattr(self.library, f"lsm_{name}")(*arguments, None) != 0:
            raise RuntimeError(f"lsm_{name} failed")

    def room_for_instances(self) -> tuple[Any, ...]:
        return BUFFER, c_size_t(MOST_INSTANCES), c_size_t(INSTANCE_BYTES), byref(self.count)

    def cook(self) -> float:
        """From the curves to all instances in the host's buffer."""
        start, stride = time.perf_counter(), c_size_t(ctypes.sizeof(Curve))
        self.call("level_set_curves", self.handle, self.curves, c_size_t(len(self.curves)), stride)
        self.call("level_cook", self.handle, c_uint64(), byref(self.snapshot))
        self.call("snapshot_instances", self.snapshot, 0, *self.room_for_instances())
        return (time.perf_counter() - start) * 1000

    def drag(self, curve: int, point: int, step: float) -> float:
        """From the moved curve to the difference in the host's buffer, with the old cook freed."""
        self.points[curve][point].at[0] += step
        parts, new, moved = (c_size_t * 4)(32), c_uint64(), byref(self.curves[curve])
        start, stride = time.perf_counter(), c_size_t(ctypes.sizeof(Curve))
        self.call("level_update_curves", self.handle, moved, c_size_t(1), stride)
        self.call("level_cook", self.handle, c_uint64(), byref(new))
        self.call("snapshot_difference", self.snapshot, new, 0, parts, *self.room_for_instances())
        self.call("destroy", self.snapshot)
        self.snapshot = new
        return (time.perf_counter() - start) * 1000

    def check(self) -> float:
        start, check = time.perf_counter(), c_uint64()
        self.call("snapshot_check", self.snapshot, None, c_uint64(), byref(check))
        self.call("destroy", check)
        return (time.perf_counter() - start) * 1000
