# Estimates pi from twelve independent batches of random points.
#
#   tenon run study.yaml                      here
#   tenon run study.yaml --executor slurm     on a cluster, with the same results
version: tenon.workflow/1

inputs:
  samples: 2000000
  partition: {type: [string, "null"], default: null, description: By default the cluster's own}

axes:
  seed: {from: 1, to: 12, step: 1}

slurm:
  partition: ${{ inputs.partition }}

nodes:
  throw:
    route: tenon.command/1
    with:
      argv: [awk, -v, "seed=${{ axes.seed }}", -v, "samples=${{ inputs.samples }}", -f, throw.awk]
      files: {throw.awk: throw.awk}
      stdout: hits.json
      values: hits.json
    timeout: 5m
    resources: {memory: 100M}

  combine:
    route: tenon.command/1
    executor: local  # not worth a job
    with:
      env: {PI: "${{ 4 * mean(all(nodes.throw.values.hits)) / inputs.samples }}"}
      shell: echo "$PI" > pi.txt
      outputs: {pi: pi.txt}
