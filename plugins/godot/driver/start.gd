# The main loop, until a user's script that extends SceneTree takes its place.
extends SceneTree

var runner


# This comes before the project's autoloads.
func _init():
	printerr("tenon: the run starts")
	runner = preload("runner.gd").new()


func _initialize():
	root.add_child(runner)
	runner.start()
