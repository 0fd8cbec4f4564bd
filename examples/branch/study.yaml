# Friction in a water pipe. Each speed takes one of two models, and the plot joins them again.
version: tenon.workflow/1

inputs:
  diameter: 0.02                    # m
  roughness: 0.001                  # as a share of the diameter

axes:
  speed: [0.02, 0.05, 0.1, 0.2, 0.5, 1, 2, 5]     # m/s

nodes:
  flow:
    route: tenon.command/1
    with:
      env: {V: "${{ axes.speed }}", D: "${{ inputs.diameter }}"}
      shell: |
        awk -v v="$V" -v d="$D" 'BEGIN { printf "{\"reynolds\": %.9g}", v * d / 1e-6 }' > flow.json
      values: flow.json

  laminar:
    if: nodes.flow.values.reynolds < 2300         # false leaves this case out
    route: tenon.command/1
    with:
      argv: [printf, '{"friction": %s}', "${{ 64 / nodes.flow.values.reynolds }}"]
      stdout: friction.json
      values: friction.json

  turbulent:
    if: nodes.flow.values.reynolds >= 2300
    route: tenon.command/1
    with:
      files: {colebrook.py: colebrook.py}
      argv: [python3, colebrook.py, "${{ nodes.flow.values.reynolds }}", "${{ inputs.roughness }}"]
      stdout: friction.json
      values: friction.json

  table:                            # a ?? b takes b where a was left out
    route: tenon.table/1
    with:
      rows: >-
        ${{ all({
          reynolds: nodes.flow.values.reynolds,
          regime: 'laminar' if nodes.laminar.status == 'succeeded' else 'turbulent',
          friction: nodes.laminar.values.friction ?? nodes.turbulent.values.friction
        }) }}

  plot:
    route: tenon.plot/1
    with:
      rows: ${{ nodes.table.outputs.table }}
      x: reynolds
      y: friction
      series: regime
      x_scale: log
      y_scale: log
      title: Friction in a pipe
      x_label: Reynolds number
      y_label: Darcy friction factor
      limits: [{x: 2300, label: transition}]
