version: tenon.calc/1
axes:
  rate: [0.03, 0.05]
workbook: example.fods
cells:
  rate: ${{ axes.rate }}
  Loan.B3: 25
read:
  payment: payment
