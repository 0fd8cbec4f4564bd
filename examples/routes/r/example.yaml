version: tenon.r/1
axes:
  degree: [1, 2]
script: example.R
parameters:
  degree: ${{ axes.degree }}
values: [r_squared, coefficients]
plots: [fit]
