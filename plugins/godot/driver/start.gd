# Godot makes this as the main scene: after the autoloads, and before any of them is in the tree.
extends Node


func _notification(what):
	if what == NOTIFICATION_PARENTED:
		var runner = preload("runner.gd").new()
		Engine.set_meta("tenon", runner)
		get_parent().connect("tree_entered", runner, "start", [self])
