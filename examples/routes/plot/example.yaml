version: tenon.plot/1
kind: line
title: Stress in the bracket
rows:
  - {load: 100, thickness: 2, stress: 96}
  - {load: 200, thickness: 2, stress: 195}
  - {load: 300, thickness: 2, stress: 301}
  - {load: 100, thickness: 3, stress: 43}
  - {load: 200, thickness: 3, stress: 87}
  - {load: 300, thickness: 3, stress: 133}
x: load
y: stress
series: thickness
x_label: Load (N)
y_label: Stress (MPa)
legend_label: Thickness (mm)
limits:
  - {y: 250, label: yield}
