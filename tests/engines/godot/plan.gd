# Runs the plan. As the parent, this node has each physics step before the player does.
extends Node2D

const SETTLING_STEPS = 12
const PLAYER_HALF = Vector2(8, 12)
const FLOOR_HALF = Vector2(500, 50)

var _plan := File.new()
var _player: Node2D
var _floor: KinematicBody2D
var _lift := 0.0
var _buttons := ""
var _step := 0
var _start_y := 0.0
var _line := ""


func _ready() -> void:
	assert(_plan.open("res://plan.txt", File.READ) == OK)
	_begin_trial()


func _add_body(body: Node2D, half: Vector2, y: float) -> void:
	var collider := CollisionShape2D.new()
	collider.shape = RectangleShape2D.new()
	collider.shape.extents = half
	body.add_child(collider)
	body.position.y = y
	add_child(body)


func _begin_trial() -> void:
	var words := _plan.get_line().split(" ")
	var script = load("res://jump%s.gd" % words[0]) if words.size() == 4 else null
	if script == null or not script.can_instance():
		set_physics_process(false)
		get_tree().quit()
		return
	Engine.iterations_per_second = int(words[1])
	_lift = float(words[2])
	_buttons = words[3]
	_step = -SETTLING_STEPS
	_line = "heights"
	_floor = KinematicBody2D.new()
	_add_body(_floor, FLOOR_HALF, FLOOR_HALF.y)
	_player = script.new()
	_add_body(_player, PLAYER_HALF, -PLAYER_HALF.y)


func _physics_process(delta: float) -> void:
	if _step == 0:
		# Not the player's own place: Godot 3 keeps that a step behind a moving floor.
		_start_y = _floor.position.y - FLOOR_HALF.y - PLAYER_HALF.y
	elif _step > 0:
		_line += " %f" % (_start_y - _player.position.y)
	var down := _step >= 0 and _step < _buttons.length() and _buttons[_step] == "1"
	if not down:
		Input.action_release("ui_accept")
	elif not Input.is_action_pressed("ui_accept"):
		Input.action_press("ui_accept")
	if _step == _buttons.length():
		print(_line)
		_player.free()
		_floor.free()
		_begin_trial()
		return
	_floor.position.y -= _lift * delta
	_step += 1
