# Prints how far a player that is left alone on a slope has slid, and whether it feels a wall.
extends Node2D

var _player: Node2D = load("res://jump0.gd").new()
var _start := Vector2.ZERO
var _step := 0


func _add_body(body: Node2D, half: Vector2, y: float) -> void:
	var collider := CollisionShape2D.new()
	collider.shape = RectangleShape2D.new()
	collider.shape.extents = half
	body.add_child(collider)
	body.position.y = y
	add_child(body)


func _ready() -> void:
	var slope := StaticBody2D.new()
	slope.rotation = atan(0.5)
	_add_body(slope, Vector2(500, 10), 0)
	_add_body(_player, Vector2(8, 12), -30)


func _physics_process(_delta: float) -> void:
	_step += 1
	if _step == 30:
		_start = _player.position
	elif _step == 150:
		print("slid %f" % _start.distance_to(_player.position))
		if _player.has_method("_wall"):
			print("wall %f" % _player._wall())
		get_tree().quit()
