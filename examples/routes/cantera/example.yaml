version: tenon.cantera/1
axes:
  temperature: [1000, 1200]
bundled_mechanism: h2o2.yaml
mixture:
  temperature: ${{ axes.temperature }}
  fuel: {H2: 1}
  equivalence_ratio: 1
reactor: {duration: 0.001}
species: [OH, H2O]
