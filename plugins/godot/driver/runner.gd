# Starts the user's scene and script, counts the frames, and writes the report as the game ends.
# driver.hpp describes the request and the report.
extends Reference

const Loop = preload("loop.gd")
const Project = preload("project.gd")
const Properties = preload("properties.gd")
const Variants = preload("variants.gd")

# As the script's last member, this runs after the others are set and before `_init`.
const PARAMETER_HOOK = '\nvar _tenon_parameters = Engine.get_meta("tenon").set_variables(self)\n'

var _tree
var _request
var _properties
var _subject  # The script's object.
var _loop_script = Loop
var _log = File.new()
var _frames = 0
var _error = ""


func _init():
	var file = File.new()
	file.open("res://tenon-request.json", File.READ)
	_request = Variants.decoded(parse_json(file.get_as_text()))
	seed(_request.seed)
	_log.open("res://tenon.log", File.READ)


func set_variables(object):
	_set_parameters(false, object, null)


func write_report():
	var report = _results() if _error.empty() else {}
	if not _error.empty():
		report = {"error": _error}

	var file = File.new()
	file.open("res://tenon-report.json", File.WRITE)
	file.store_line(Variants.json_text(report))
	file.close()


# Called as the root enters the tree, so that no autoload is ready before the scene is there.
func start(placeholder):
	_tree = Engine.get_main_loop()
	_tree.connect("idle_frame", self, "_count_frame")
	_tree.root.connect("ready", self, "_script_main_loop")
	_tree.root.connect("tree_exiting", self, "_end")
	_properties = Properties.new(_tree.root)

	_tree.current_scene = null
	placeholder.free()

	# They would otherwise enter the tree after the scene.
	for autoload in _tree.root.get_children():
		_tree.root.remove_child(autoload)
		_tree.root.add_child(autoload)

	_fail(Project.settings_problem(_request.settings.keys()))

	if _request.has("scene"):
		_start_scene("res://" + _request.scene)
	elif not _request.has("script"):
		_start_scene(ProjectSettings.get_setting("application/run/main_scene"))
	else:
		_set_parameters(true, null, null)

	if _request.has("script") and _error.empty():
		_start_script("res://" + _request["script"])


func _count_frame():
	_frames += 1

	if _has_script_failed():
		_fail("a script failed")
	elif _request.has("frames"):
		if _frames >= _request.frames:
			_tree.quit()
	elif _frames > _request.frame_limit:
		var advice = "call quit(), or set `frames` or a higher `frame_limit`"
		_fail("the game has not quit after %d frames; %s" % [_request.frame_limit, advice])


func _end():
	printerr("tenon: the run has ended")

	# Godot would free this object only after it has shut GDScript down.
	Engine.remove_meta("tenon")


func _start_scene(path):
	if path.empty():
		_fail("the project has no main scene; give `scene` or `script`")
		return

	var packed = load(path)
	var scene = packed.instance() if packed is PackedScene else null
	if scene == null:
		_fail("%s cannot be loaded as a scene" % path)
		return

	_set_parameters(true, null, scene)
	if not _request.has("script"):
		_set_parameters(false, scene, null)

	_tree.root.add_child(scene)
	_tree.current_scene = scene


func _start_script(path):
	var script = load(path)
	if not script is GDScript or not script.can_instance():
		_fail("%s cannot be loaded as a GDScript" % path)
		return

	var base = script.get_instance_base_type()
	if base == "SceneTree":
		script.source_code = Loop.reporting_source(script)
	script.source_code += PARAMETER_HOOK
	if script.reload() != OK:
		_fail("%s is in use already, as an autoload or in the scene" % path)
	elif base == "SceneTree":
		_subject = _tree
		_loop_script = script
	elif ClassDB.is_parent_class(base, "Node"):
		_add_script_node(script.new())
	elif base in ["Reference", "Resource"]:
		_subject = script.new()
		if not _request.has("frames") and not _request.has("scene"):
			_tree.quit()
	else:
		_fail("%s extends %s, not SceneTree, a node or Reference" % [path, base])


# Godot calls `_initialize` next, as it would for a script on its command line.
func _script_main_loop():
	_tree.set_script(_loop_script)


func _add_script_node(node):
	_subject = node
	_tree.root.add_child(node)
	if _tree.current_scene == null:
		_tree.current_scene = node


# Sets either those that name a node, or those that do not. The order in which they were written is
# not in the cache key, so it must not count.
func _set_parameters(with_node, subject, scene):
	var paths = _request.parameters.keys()
	paths.sort()
	for path in paths:
		if (":" in path) == with_node:
			_properties.write(path, _request.parameters[path], subject, scene)
	_fail(_properties.problem)


# An error ends only the function that it is in, and the game would run on.
func _has_script_failed():
	var unread = _log.get_len() - _log.get_position() if _log.is_open() else 0
	if unread <= 0:
		return false

	for line in _log.get_buffer(unread).get_string_from_utf8().split("\n"):
		if line.begins_with("**SCRIPT ERROR**") and not _is_tolerated(line):
			return true
	return false


func _is_tolerated(line):
	for part in _request.tolerate:
		if part in line:
			return true
	return false


func _results():
	var scene = _tree.current_scene
	var subject = _subject if _request.has("script") else scene

	var values = {
		"frames": _frames,
		"seconds": Variants.new().encoded(float(_frames) / _request.fps),
		"nodes": 0 if scene == null else Project.count_nodes(scene),
	}
	var paths = _request["values"]
	for value_name in paths:
		values[value_name] = _properties.read(paths[value_name], subject, scene)
	_fail(_properties.problem)

	return {"values": values, "details": _finish_outputs(scene), "complete": true}


# Returns the length of each of the route's own outputs.
func _finish_outputs(scene):
	var lengths = {}
	if _request.has("pack"):
		lengths["pack"] = Project.file_length("res://tenon-output/game.pck")

	if _request.save_scene:
		var path = "res://tenon-output/scene.tscn"
		if scene == null:
			_fail("there is no scene to save; a script must set `current_scene`")
		elif not Project.save_scene(scene, path):
			_fail("the scene cannot be saved")
		lengths["scene"] = Project.file_length(path)
	return lengths


# An empty cause is none.
func _fail(cause):
	if _error.empty() and not cause.empty():
		_error = cause
		_tree.quit()
