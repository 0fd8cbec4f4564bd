# A divider at the four corners of its tolerance. It runs alone too: --set tolerance=0.05.
version: tenon.workflow/1

inputs:
  tolerance: {type: number, minimum: 0, exclusiveMaximum: 1}
  upper: 3000
  lower: 1000

axes:
  upper_side: [-1, 1]
  lower_side: [-1, 1]

nodes:
  corner:
    route: tenon.ngspice/1
    with:
      netlist: divider.cir          # beside this document, whoever nests it
      parameters:
        upper: ${{ inputs.upper * (1 + axes.upper_side * inputs.tolerance) }}
        lower: ${{ inputs.lower * (1 + axes.lower_side * inputs.tolerance) }}
      values: {out: v(out)}

# What the outer document sees. all() gathers over the axes of this document only.
values:
  lowest: ${{ min(all(nodes.corner.values.out)) }}
  highest: ${{ max(all(nodes.corner.values.out)) }}
