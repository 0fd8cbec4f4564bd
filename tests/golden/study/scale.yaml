version: tenon.workflow/1

inputs:
  number: {type: number}

nodes:
  write:
    route: tenon.command/1
    with:
      env: {NUMBER: "${{ inputs.number }}"}
      shell: |
        echo "{\"scaled\": $NUMBER}" > values.json
      values: values.json

values:
  scaled: ${{ nodes.write.values.scaled }}
