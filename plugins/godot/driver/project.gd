# What the driver asks of the project as a whole.
extends Reference

const Properties = preload("properties.gd")
const Variants = preload("variants.gd")


# Why one of the settings has no effect, or empty. Godot accepts any name and any value.
static func settings_problem(names):
	var own = ConfigFile.new()
	own.load("res://project.godot")

	for name in names:
		var parts = name.split("/", true, 1)
		var usual = ProjectSettings.property_get_revert(name)
		if own.has_section_key(parts[0], parts[1]) and usual == null:
			usual = own.get_value(parts[0], parts[1])
		if usual == null:
			var hint = Properties.near_miss(name, _setting_names(names))
			return "the project has no setting '%s'%s" % [name, hint]

		var given = ProjectSettings.get_setting(name)
		var are_numbers = Variants.is_number(given) and Variants.is_number(usual)
		if typeof(given) != typeof(usual) and not are_numbers:
			return "the setting '%s' takes something like %s" % [name, var2str(usual)]
	return ""


static func count_nodes(node):
	var count = 1
	for child in node.get_children():
		count += count_nodes(child)
	return count


static func save_scene(scene, path):
	_adopt_children(scene, scene)

	var packed = PackedScene.new()
	return packed.pack(scene) == OK and ResourceSaver.save(path, packed) == OK


static func file_length(path):
	var file = File.new()
	return file.get_len() if file.open(path, File.READ) == OK else 0


static func _setting_names(left_out):
	var names = []
	for setting in ProjectSettings.get_property_list():
		if not setting.name in left_out:
			names.append(setting.name)
	return names


# Only nodes that the scene owns are saved. The first children of a control may be its own parts,
# and an instanced scene makes its children again.
static func _adopt_children(node, scene):
	var fresh = ClassDB.instance(node.get_class())
	var own_parts = fresh.get_child_count()
	fresh.free()

	for index in range(own_parts, node.get_child_count()):
		var child = node.get_child(index)
		if child.owner == null:
			child.owner = scene
		if child.filename.empty():
			_adopt_children(child, scene)
