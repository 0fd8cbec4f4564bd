# A case of each kind, and a payload of each kind.
version: tenon.workflow/1

inputs:
  factor: 2

axes:
  n: [1, 2, 3]

nodes:
  make:
    route: tenon.command/1
    with:
      files: {seed.txt: seed.txt}
      env: {N: "${{ axes.n }}"}
      shell: |
        echo "making $N"
        mkdir -p tree/empty
        cp seed.txt 'tree/café 1.txt'
        printf '#!/bin/sh\n' > tree/program
        chmod +x tree/program
        echo "{\"square\": $((N * N))}" > index.json
      outputs: {tree: tree, index: index.json}
      values: index.json
    require: [values.square < 9]
    allow_failure: true

  scale:
    workflow: scale.yaml
    with:
      number: ${{ nodes.make.values.square * inputs.factor }}

  fail:
    route: tenon.command/1
    with:
      shell: echo sorry >&2; exit 3
    retries: 1
    allow_failure: true

  table:
    route: tenon.table/1
    with:
      rows: "${{ ok({n: axes.n, scaled: nodes.scale.values.scaled}) }}"

  plot:
    route: tenon.plot/1
    with:
      rows: ${{ nodes.table.outputs.table }}
      x: n
      y: scaled
