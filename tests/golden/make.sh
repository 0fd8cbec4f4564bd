#!/usr/bin/env bash
# Usage: tests/golden/make.sh format-N
#
# Runs study/ with the `tenon` on PATH and packs what it leaves as format-N.tar.gz. Do that
# once for each version of tenon.run-schema. The archive of a released format is never changed.
set -euo pipefail

here=$(realpath "$(dirname "${BASH_SOURCE[0]}")")
archive=$here/$1.tar.gz
if [[ -e $archive ]]; then
    echo "$archive exists" >&2
    exit 1
fi

work=$(mktemp --directory)
trap 'rm -rf "$work"' EXIT
cp -r "$here/study/." "$work"
cd "$work"

# The second run has cached cases beside those that it executes.
tenon run flow.yaml
tenon run flow.yaml --set factor=3
tenon promote outputs/latest plot plot plot.svg

openssl genpkey -algorithm ed25519 -out private.pem
openssl pkey -in private.pem -pubout -out public.pem
tenon sign outputs/latest --key private.pem

tar --create --gzip --file "$archive" --owner=0 --group=0 --numeric-owner \
    --exclude=outputs/.tenon --exclude=outputs/cache outputs public.pem
