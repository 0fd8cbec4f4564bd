version: series/1
axes:
  count: [10, 100]
count: ${{ axes.count }}
