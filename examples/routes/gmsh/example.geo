// A plate with a hole.
SetFactory("OpenCASCADE");
radius = 5;

Box(1) = {0, 0, 0, 60, 30, 5};
Cylinder(2) = {30, 15, 0, 0, 0, 5, radius};
BooleanDifference(3) = {Volume{1}; Delete;}{Volume{2}; Delete;};
Physical Volume("plate") = {3};
