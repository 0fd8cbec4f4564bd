# The lightest tube that carries a load. Try --set allowed=120: no tube is calculated again.
version: tenon.workflow/1

inputs:
  load: {default: 500, description: At the tip (N).}
  allowed: {default: 160, description: The highest bending stress (MPa).}

axes:
  diameter: {from: 30, to: 50, step: 5}           # mm
  wall: [2, 3, 4, 5]                              # mm

nodes:
  tube:
    route: tenon.command/1
    with:
      files: {tube.py: tube.py}
      argv: [python3, tube.py, "${{ axes.diameter }}", "${{ axes.wall }}", "${{ inputs.load }}"]
      values: values.json
      outputs: {part: part.txt}
    require:
      - values.stress <= inputs.allowed           # a tube that is too weak fails,
    allow_failure: true                           # and the run goes on

  order:                            # ok() gathers the tubes that passed, and min_by() picks one
    route: tenon.command/1
    with:
      files:
        best.txt: >-
          ${{ min_by(ok({mass: nodes.tube.values.mass, part: nodes.tube.outputs.part}),
                     'mass').part }}
      env:
        MASS: ${{ format('{:.2f}', min(ok(nodes.tube.values.mass))) }}
      shell: echo "$(cat best.txt), $MASS kg" > order.txt
      outputs: {order: order.txt}

  map:                              # a tube that failed leaves its cell empty
    route: tenon.plot/1
    with:
      kind: heatmap
      rows: "${{ ok({diameter: axes.diameter, wall: axes.wall, mass: nodes.tube.values.mass}) }}"
      x: diameter
      y: wall
      value: mass
      title: Tubes that carry ${{ inputs.load }} N
      x_label: Diameter (mm)
      y_label: Wall (mm)
      legend_label: Mass (kg)
