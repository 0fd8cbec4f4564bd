"""Run in FreeCAD, this saves the documents that the tests open."""

import os

import FreeCAD
import Part
import Sketcher
from FreeCAD import Vector


def add_sheet(document, cells):
    sheet = document.addObject("Spreadsheet::Sheet", "Sheet")
    for row, (alias, content) in enumerate(cells.items(), 1):
        sheet.set(f"A{row}", content)
        sheet.setAlias(f"A{row}", alias)
    document.recompute()


def new_document(path):
    document = FreeCAD.newDocument()
    os.makedirs(os.path.dirname(os.path.abspath(path)), exist_ok=True)
    document.saveAs(os.path.abspath(path))
    return document


def save(document):
    document.recompute()
    document.save()


def make_plate():
    """A plate with a hole, and beside it a peg that is padded from a sketch."""
    document = new_document("plate.FCStd")
    add_sheet(
        document,
        {"length": "40 mm", "width": "1 in", "count": "2", "note": "none", "per": "=length/count"},
    )

    plate = document.addObject("Part::Box", "Box")
    plate.Label = "Base plate"
    plate.setExpression("Length", "Sheet.length")
    plate.setExpression("Width", "Sheet.width")

    hole = document.addObject("Part::Cylinder", "Hole")
    hole.Placement.Base = Vector(10, 10, 0)
    cut = document.addObject("Part::Cut", "Cut")
    cut.Base = plate
    cut.Tool = hole

    group = document.addObject("App::Part", "Group")
    group.Placement.Base = Vector(-20, 0, 0)
    body = group.newObject("PartDesign::Body", "Peg")
    sketch = body.newObject("Sketcher::SketchObject", "Sketch")
    sketch.addGeometry(Part.Circle(Vector(), Vector(0, 0, 1), 1))
    sketch.renameConstraint(sketch.addConstraint(Sketcher.Constraint("Radius", 0, 1)), "radius")
    body.newObject("PartDesign::Pad", "Pad").Profile = sketch

    spare = document.addObject("Part::Sphere", "Spare")
    spare.Visibility = False
    save(document)


def make_rounded_cube():
    document = new_document("rounded.FCStd")
    fillet = document.addObject("Part::Fillet", "Fillet")
    fillet.Base = document.addObject("Part::Box", "Box")
    fillet.Edges = [(1, 2.0, 2.0)]
    save(document)


def make_linked_cube():
    """Its height comes from a document in another folder. library2 is that with another value."""
    for name, height in (("library2", "7 mm"), ("library", "5 mm")):
        library = new_document(f"shared files/{name}.FCStd")
        add_sheet(library, {"height": height})
        save(library)

    document = new_document("models/linked cube.FCStd")
    cube = document.addObject("Part::Box", "Box")
    add_sheet(document, {"twice": "=2 * <<library>>#Sheet.height"})
    cube.setExpression("Height", "<<library>>#Sheet.height")
    cube.setExpression("Width", "Sheet.twice")
    save(document)

    outer = new_document("outer.FCStd")
    outer.addObject("App::Link", "Link").setLink(cube)
    save(outer)


def make_orphan():
    """Its feature was made by a workbench that is not there when it is opened."""

    class Feature:
        def execute(self, feature):
            feature.Shape = Part.makeSphere(feature.Radius)

    Feature.__module__ = "absent_workbench"

    document = new_document("orphan.FCStd")
    feature = document.addObject("Part::FeaturePython", "Ball")
    feature.addProperty("App::PropertyFloat", "Radius").Radius = 1
    feature.Proxy = Feature()
    save(document)


make_plate()
make_rounded_cube()
make_linked_cube()
make_orphan()
Part.makeBox(1, 2, 3, Vector(5, 0, 0)).exportStep("block.step")
