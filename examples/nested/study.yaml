# Which grade of resistor does a 2.5 V divider need? One workflow, nested once for each grade.
version: tenon.workflow/1

axes:
  percent: [0.1, 1, 5]

nodes:
  divider:
    workflow: divider/worst-case.yaml
    with:                           # the inputs of that document
      tolerance: ${{ axes.percent / 100 }}

  table:
    route: tenon.table/1
    with:
      rows: >-
        ${{ all({
          percent: axes.percent,
          lowest: round(nodes.divider.values.lowest, 4),
          highest: round(nodes.divider.values.highest, 4)
        }) }}
