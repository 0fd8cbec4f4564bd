"""A rectangular cantilever with a load at its tip. Takes one JSON object, in SI units."""

import json
import sys

beam = json.loads(sys.argv[1])

inertia = beam["width"] * beam["height"] ** 3 / 12
deflection = beam["load"] * beam["length"] ** 3 / (3 * beam["modulus"] * inertia)
stress = beam["load"] * beam["length"] * (beam["height"] / 2) / inertia

print(json.dumps({"deflection": deflection, "stress": stress}))
