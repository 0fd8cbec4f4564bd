version: sorter/1
axes:
  reverse: [false, true]
text: words.txt
reverse: ${{ axes.reverse }}
