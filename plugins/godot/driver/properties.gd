# Sets and reads what `parameters` and `values` name: a variable, or Path/To/Node:property:part.
# Godot itself ignores a name that an object does not have.
extends Reference

const Variants = preload("variants.gd")
const LEAST_SIMILARITY = 0.4

# The first thing that went wrong. Empty until then.
var problem = ""

var _root


func _init(root):
	_root = root


static func near_miss(word, choices):
	var best = ""
	var best_similarity = LEAST_SIMILARITY
	for choice in choices:
		if word.similarity(choice) > best_similarity:
			best = choice
			best_similarity = word.similarity(choice)
	return "" if best.empty() else "; did you mean '%s'?" % best


# A path with a node starts from `scene`. One without is a property of `subject`.
func write(path, value, subject, scene):
	var place = _locate(path, subject, scene)
	if place == null:
		return

	if _is_set_when_ready(place.object, place.property.split(":")[1]):
		_refuse(path, "it is an onready variable, whose own value would replace this one")
		return

	var variants = Variants.new()
	var wanted = variants.like(place.object.get_indexed(place.property), value)
	if not variants.problem.empty():
		_refuse(path, variants.problem)
		return

	place.object.set_indexed(place.property, wanted)
	var kept = place.object.get_indexed(place.property)
	if not _is_same(kept, wanted):
		_refuse(path, "Godot keeps %s instead of %s" % [kept, wanted])


func read(path, subject, scene):
	var place = _locate(path, subject, scene)
	if place == null:
		return null

	var variants = Variants.new()
	var value = variants.encoded(place.object.get_indexed(place.property))
	if not variants.problem.empty():
		_refuse(path, variants.problem)
	return value


func _is_set_when_ready(object, name):
	var script = object.get_script()
	while script != null:
		for line in script.source_code.split("\n"):
			if _is_onready_assignment(line, name):
				return true
		script = script.get_base_script()
	return false


# Debian's Godot reports an error of its own whenever a RegEx is used.
func _is_onready_assignment(line, name):
	var sides = line.split("#")[0].split("=")
	var words = Array(sides[0].replace(":", " ").replace("\t", " ").split(" ", false))
	return sides.size() > 1 and "onready" in words and words.find(name) == words.find("var") + 1


# Nodes keep their numbers in single precision.
func _is_same(kept, wanted):
	if Variants.is_number(kept) and Variants.is_number(wanted):
		return is_equal_approx(kept, wanted)
	if typeof(wanted) == TYPE_OBJECT:
		return typeof(kept) == TYPE_OBJECT and kept == wanted
	return true


func _locate(path, subject, scene):
	var names = Array(path.split(":"))
	var object = subject
	if names.size() > 1:
		object = _find_node(path, names.pop_front(), scene)
	if not is_instance_valid(object):
		return _refuse(path, "there is no scene or script that could have it")

	var holder = object
	var property = ""
	for name in names:
		if holder is Object and not name in holder:
			var hint = near_miss(name, _property_names(holder))
			return _refuse(path, "there is no variable or property '%s'%s" % [name, hint])

		property += ":" + name
		var part = object.get_indexed(property)
		if part == null and not holder is Object:
			return _refuse(path, "there is no part '%s'" % name)
		holder = part
	return {"object": object, "property": property}


func _find_node(path, node_path, scene):
	var node = _root if node_path.begins_with("/") or scene == null else scene
	for name in node_path.trim_prefix("/root").split("/", false):
		if not node.has_node(name):
			var children = []
			for child in node.get_children():
				children.append(child.name)
			var hint = near_miss(name, children)
			return _refuse(path, "%s has no child '%s'%s" % [node.name, name, hint])
		node = node.get_node(name)
	return node


func _property_names(object):
	var names = []
	for property in object.get_property_list():
		names.append(property.name)
	return names


func _refuse(path, cause):
	if problem.empty():
		problem = "%s: %s" % [path, cause]
	return null
