"""Run by Blender: saves the scenes that blender_test.cpp opens, below the current directory."""

import os

import bpy

os.makedirs("shots")
os.makedirs("assets")


def start():
    bpy.ops.wm.read_homefile(use_empty=True)
    return bpy.context.scene


def save(path, compress=False):
    bpy.ops.wm.save_as_mainfile(filepath=os.path.abspath(path), compress=compress)


def save_picture(path, colour):
    image = bpy.data.images.new("picture", 4, 4)
    image.pixels = [*colour, 1] * 16
    image.filepath_raw = os.path.abspath(path)
    image.file_format = "PNG"
    image.save()
    bpy.data.images.remove(image)


def add_card(name, x, picture, stored_path):
    """A square of side 1 that glows with its texture. Returns the texture's node."""
    material = bpy.data.materials.new(name)
    material.use_nodes = True
    tree = material.node_tree
    texture = tree.nodes.new("ShaderNodeTexImage")
    texture.image = bpy.data.images.load(os.path.abspath(picture))
    texture.image.name = name
    texture.image.filepath_raw = stored_path
    tree.links.new(texture.outputs["Color"], tree.nodes["Material Output"].inputs["Surface"])

    bpy.ops.mesh.primitive_plane_add(size=1, location=(x, 0, 0))
    bpy.context.object.name = name
    bpy.context.object.data.materials.append(material)
    return texture


def add_camera(name, turn):
    bpy.ops.object.camera_add(location=(0, 0, 5), rotation=(0, 0, turn))
    camera = bpy.context.object
    camera.name = name
    camera.data.type = "ORTHO"
    camera.data.ortho_scale = 4
    return camera


def make_cards():
    """Four cards in a row. Each comes by its colour in another way."""
    for path, colour in [
        ("assets/red é.png", (1, 0, 0)),
        ("assets/green.png", (0, 1, 0)),
        ("shots/tile.1001.png", (0, 0, 1)),
        ("shots/film_09.png", (1, 1, 0)),
        ("shots/film_10.png", (0, 1, 1)),
        ("white.png", (1, 1, 1)),
    ]:
        save_picture(path, colour)

    start()
    add_card("Linked", -1.5, "assets/red é.png", "//red é.png")
    save("assets/library.blend", compress=True)

    scene = start()
    with bpy.data.libraries.load(os.path.abspath("assets/library.blend"), link=True) as (_, wanted):
        wanted.objects = ["Linked"]
    scene.collection.objects.link(wanted.objects[0])

    add_card("Absolute", -0.5, "assets/green.png", os.path.abspath("assets/green.png"))

    tiled = add_card("Tiled", 0.5, "shots/tile.1001.png", "//tile.<UDIM>.png")
    tiled.image.source = "TILED"

    film = add_card("Film", 1.5, "shots/film_09.png", "//film_09.png")
    film.image.source = "SEQUENCE"
    film.image_user.frame_duration = 3
    film.image_user.frame_offset = 8

    unused = bpy.data.images.load(os.path.abspath("white.png"))
    unused.filepath_raw = "//never used.png"
    unused.use_fake_user = True

    scene.camera = add_camera("Top", 0)
    scene.timeline_markers.new("start", frame=1).camera = scene.camera
    add_camera("Up/side down", 3.14159265)

    scene.frame_end = 2
    scene.render.engine = "CYCLES"
    scene.cycles.samples = 1
    scene.render.resolution_x, scene.render.resolution_y = 32, 8
    scene.render.dither_intensity = 0
    scene.view_settings.view_transform = "Standard"

    save("shots/cards.blend")
    bpy.data.libraries[0].filepath = "//..\\assets\\library.blend"
    save("shots/cards.blend", compress=True)


def add_cube_nodes(item):
    group = bpy.data.node_groups.new("Cube", "GeometryNodeTree")
    group.inputs.new("NodeSocketFloat", "Side").default_value = 1
    group.outputs.new("NodeSocketGeometry", "Geometry")

    cube = group.nodes.new("GeometryNodeMeshCube")
    group.links.new(group.nodes.new("NodeGroupInput").outputs[0], cube.inputs["Size"])
    group.links.new(cube.outputs[0], group.nodes.new("NodeGroupOutput").inputs[0])
    item.modifiers.new("Nodes", "NODES").node_group = group


def make_boxes():
    """Cubes of side 1: one from geometry nodes, one with a driver, and one that falls."""
    start()
    bpy.data.materials.new("Gold").use_fake_user = True

    for name, x in [("Grown", 0), ("Driven", 10), ("Falling", 20)]:
        bpy.ops.mesh.primitive_cube_add(size=1, location=(x, 0, 0))
        bpy.context.object.name = name
    bpy.ops.rigidbody.object_add()
    bpy.context.object.rigid_body.linear_damping = 0

    add_cube_nodes(bpy.data.objects["Grown"])

    driven = bpy.data.objects["Driven"]
    driven["height"] = 1.0
    driven["note"] = ""
    driver = driven.driver_add("scale", 2).driver
    target = driver.variables.new().targets[0]
    target.id = driven
    target.data_path = '["height"]'
    driver.expression = "var"
    save("boxes.blend")

    driver.expression = "len(bpy.data.objects)"
    save("scripted.blend")


make_cards()
make_boxes()
