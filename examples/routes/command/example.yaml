version: tenon.command/1
axes:
  side: [2, 3]
env:
  SIDE: "${{ axes.side }}"
shell: |
  echo "A square of side $SIDE" > note.txt
  echo "{\"area\": $((SIDE * SIDE))}" > values.json
outputs:
  note: note.txt
values: values.json
