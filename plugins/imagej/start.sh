#!/bin/sh
# Usage: start.sh LAUNCHER JAVA MACRO [VARIABLE...]
#
# Runs the driver on the ij.jar that belongs to ImageJ's launcher: the one beside it in a downloaded
# copy, or the one in share/java of a packaged copy.
set -eu

folder=$(dirname "$(readlink -f "$1")")
java=$2
shift 2

exec "$java" -XX:+UseSerialGC -XX:-UsePerfData -XX:MaxRAMPercentage=66 \
    -Duser.home="$HOME" -Djava.io.tmpdir="$TMPDIR" -Dplugins.dir="$HOME" \
    -cp "$folder/ij.jar:$folder/../share/java/ij.jar" tenon-driver/Driver.java "$@"
