# How many RC filters meet their specification when the parts vary?
# Try --set samples=1000: the first 500 samples stay the same, so only the new ones run.
version: tenon.workflow/1

inputs:
  samples: {type: integer, minimum: 2, default: 500}
  lowest: {default: 1500, description: The lowest corner frequency that passes (Hz).}
  highest: {default: 1700, description: The highest that passes (Hz).}

axes:
  part:
    sample: sobol
    count: ${{ inputs.samples }}
    seed: 1
    of:
      r: {normal: [1000, 10]}       # mean and standard deviation
      c: {normal: [100e-9, 3e-9]}

nodes:
  filter:                           # uses `part`, so it runs once for each sample
    route: tenon.ngspice/1
    with:
      netlist: filter.cir
      parameters:
        r: ${{ axes.part.r }}
        c: ${{ axes.part.c }}

  histogram:                        # gathers with all(), so it runs once
    route: tenon.plot/1
    with:
      kind: histogram
      rows: "${{ all({corner: nodes.filter.values.corner}) }}"
      x: corner
      title: Corner frequency of ${{ inputs.samples }} filters
      x_label: Corner frequency (Hz)
      limits:
        - {x: "${{ inputs.lowest }}", label: lowest}
        - {x: "${{ inputs.highest }}", label: highest}

  summary:                          # changing a limit reruns this and the plot, but no simulation
    route: tenon.table/1
    with:
      rows:
        - mean: ${{ mean(all(nodes.filter.values.corner)) }}
          stdev: ${{ stdev(all(nodes.filter.values.corner)) }}
          yield: >-
            ${{ mean(all(1 if inputs.lowest <= nodes.filter.values.corner <= inputs.highest
                         else 0)) }}
