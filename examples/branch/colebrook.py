"""The Darcy friction factor of turbulent flow, from the Colebrook equation."""

import json
import math
import sys

reynolds, roughness = map(float, sys.argv[1:])

friction = 0.02
for _ in range(50):
    friction = (-2 * math.log10(roughness / 3.7 + 2.51 / (reynolds * math.sqrt(friction)))) ** -2

print(json.dumps({"friction": friction}))
