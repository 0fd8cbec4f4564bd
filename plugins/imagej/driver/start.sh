#!/bin/sh
# Usage: start.sh LAUNCHER JAVA MACRO [VARIABLE...]
#
# Runs the driver on the ij.jar that belongs to ImageJ's launcher: the one beside it in a downloaded
# copy, or the one in share/java of a packaged copy.
set -eu

folder=$(dirname "$(readlink -f "$1")")
java=$2
shift 2
jars="$folder/ij.jar:$folder/../share/java/ij.jar"

# Compiling apart, with the quick JIT alone, is faster than letting java run the source.
"$java" -XX:+UseSerialGC -XX:-UsePerfData -XX:TieredStopAtLevel=1 \
    --module jdk.compiler/com.sun.tools.javac.Main -proc:none -cp "$jars" tenon-driver/Driver.java

exec "$java" -XX:+UseSerialGC -XX:-UsePerfData -XX:MaxRAMPercentage=66 \
    -Duser.home="$HOME" -Djava.io.tmpdir="$TMPDIR" -Dplugins.dir="$HOME" \
    -cp "$jars:tenon-driver" Driver "$@"
