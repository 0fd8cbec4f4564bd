version: tenon.table/1
rows:
  - {material: steel, modulus: 210e9, density: 7850}
  - {material: aluminium, modulus: 70e9, density: 2700}
columns: [material, density]
