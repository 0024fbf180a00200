#!/bin/sh
# Usage: gpu.sh C_PROGRAM BINDERY_PROGRAM
# Runs the two in turn, 15 times, and prints the medians as `subject case value unit`.
# It needs no cargo, so the programs can be taken to the machine that has the GPU.
set -eu
runs=$(mktemp)
trap 'rm "$runs" "$runs.one"' EXIT
for _ in $(seq 15); do
    "$1" > "$runs.one"
    sed 's/^/c /' "$runs.one" >> "$runs"
    "$2" > "$runs.one"
    sed 's/^/bindery /' "$runs.one" >> "$runs"
done
LC_ALL=C sort -k2,2 -k1,1 -k3,3g "$runs" | awk 'NR % 15 == 8'
