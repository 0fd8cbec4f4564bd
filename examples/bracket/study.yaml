# The lightest aluminium bracket that carries 400 N.
version: tenon.workflow/1
inputs:
  allowed: 200                      # MPa
axes:
  thickness: [4, 5, 6]              # mm
  size: [12, 9, 6]                  # of an element, mm
  load: [200, 300, 400]             # N

nodes:
  part:                             # runs 3 times
    route: tenon.freecad/1
    with:
      script: bracket.py
      parameters: {thickness: "${{ axes.thickness }}"}
      density: 2700

  mesh:                             # 9 times
    route: tenon.gmsh/1
    with:
      geometry: ${{ nodes.part.outputs.step }}
      groups:
        wall: {x: min}
        pad: {z: 2}
        fillet: {x: [0, 6], z: [0, 6], size: "${{ axes.size / 4 }}"}
      size: ${{ axes.size }}
      order: 2
      format: inp

  solve:                            # 27 times
    route: tenon.calculix/1
    with:
      deck: bracket.inp
      files: {mesh.inp: "${{ nodes.mesh.outputs.mesh }}"}
      parameters: {pressure: "${{ axes.load / nodes.mesh.values.groups.pad.area }}"}

  lightest:                         # of those that pass on the finest mesh under the full load
    route: tenon.paraview/1
    with:
      data: >-
        ${{ min_by(where(all({mass: nodes.part.values.mass, result: nodes.solve.outputs.vtu,
                              passes: axes.size == 6 and axes.load == 400
                                      and nodes.solve.values.max_stress <= inputs.allowed}),
                         'passes', true), 'mass').result }}
      filters: [{type: WarpByVector, properties: {Vectors: U, ScaleFactor: 5}}]
      images:
        picture:
          color: S_Mises
          legend: {title: von Mises stress (MPa)}
          representation: Surface With Edges
          camera: {direction: [-0.6, 1, -0.45], up: [0, 0, 1]}
          size: [640, 420]

  convergence:
    route: tenon.plot/1
    with:
      rows: >-
        ${{ where(all({thickness: axes.thickness, load: axes.load, nodes: nodes.mesh.values.nodes,
                       stress: nodes.solve.values.max_stress}), 'load', 400) }}
      x: nodes
      y: stress
      series: thickness
      legend_label: Thickness (mm)
      y_label: von Mises stress (MPa)
      limits: [{y: "${{ inputs.allowed }}", label: allowed}]

  report:
    route: tenon.calc/1
    with:
      tables:
        Results.A1:
          rows: >-
            ${{ all({thickness: axes.thickness, size: axes.size, load: axes.load,
                     mass: nodes.part.values.mass, stress: nodes.solve.values.max_stress,
                     deflection: nodes.solve.values.max_displacement}) }}
      images:
        Results.H1: {file: "${{ nodes.lightest.outputs.picture }}", width: 120}
        Results.H19: {file: "${{ nodes.convergence.outputs.plot }}", width: 120}
