# Throws a ball, and quits when it is back at the height that it started from.
extends Node2D

export var angle = 45.0
export var speed = 300.0

var distance = 0.0
var height = 0.0


func _ready():
	$Ball.linear_velocity = Vector2(speed, 0).rotated(-deg2rad(angle))


func _physics_process(_delta):
	distance = $Ball.position.x
	height = max(height, -$Ball.position.y)
	if $Ball.position.y > 0:
		get_tree().quit()
