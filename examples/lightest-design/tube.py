"""A steel tube, one metre long, as a cantilever. Takes diameter and wall in mm, and load in N."""

import json
import math
import sys
from pathlib import Path

LENGTH = 1000  # mm
DENSITY = 7.85e-6  # kg/mm^3

diameter, wall, load = map(float, sys.argv[1:])
bore = diameter - 2 * wall

area = math.pi / 4 * (diameter**2 - bore**2)
inertia = math.pi / 64 * (diameter**4 - bore**4)
values = {"mass": DENSITY * area * LENGTH, "stress": load * LENGTH * (diameter / 2) / inertia}

Path("values.json").write_text(json.dumps(values))
Path("part.txt").write_text(f"Steel tube {diameter:g} x {wall:g} mm, {LENGTH} mm long\n")
