#!/usr/bin/env bash
# Usage: test.sh TENON PLUGIN. Runs the example into ./outputs, verifies the run, and compares its
# outputs with what is known to be right.
set -euo pipefail

tenon=$1
plugin=$2
project=$(dirname "${BASH_SOURCE[0]}")

"$tenon" run "$project/example.yaml" -o outputs --plugin-path "$plugin"
"$tenon" verify outputs/latest --strict --plugin-path "$plugin"

cases=outputs/latest/nodes
printf 'ash\nelm\noak\n' | diff - "$cases/sorter@reverse=false/outputs/sorted.out"
printf 'oak\nelm\nash\n' | diff - "$cases/sorter@reverse=true/outputs/sorted.out"
