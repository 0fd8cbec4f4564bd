# One case for each row of a spreadsheet. Add, edit or sort rows: only the changed ones run.
version: tenon.workflow/1

axes:
  beam: {table: beams.csv}          # each row is a map: axes.beam.name, axes.beam.length

nodes:
  solve:
    route: tenon.command/1
    with:
      files: {cantilever.py: cantilever.py}
      argv: [python3, cantilever.py, "${{ format('{}', axes.beam) }}"]   # the row as JSON
      stdout: result.json
      values: result.json           # its members become nodes.solve.values

  table:
    route: tenon.table/1
    with:
      rows: >-
        ${{ all({
          beam: axes.beam.name,
          deflection_mm: round(nodes.solve.values.deflection * 1e3, 2),
          stress_mpa: round(nodes.solve.values.stress / 1e6, 1)
        }) }}

  plot:
    route: tenon.plot/1
    with:
      rows: ${{ nodes.table.outputs.table }}
      kind: scatter
      x: deflection_mm
      y: stress_mpa
      series: beam
      title: Cantilevers under their loads
      x_label: Tip deflection (mm)
      y_label: Bending stress (MPa)
