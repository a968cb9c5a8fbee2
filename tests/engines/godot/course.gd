# Runs the courses. As the parent, this node has each physics step before the player does.
extends Node2D

const SETTLING_STEPS = 12
const HALF = Vector2(8, 12)
const BLOCK_HALF = Vector2(3000, 500)

var _plan := File.new()
var _player: Node2D
var _wall := StaticBody2D.new()
var _letters := ""
var _step := 0
var _start := Vector2.ZERO
var _line := ""


func _ready() -> void:
	Input.set_use_accumulated_input(false)
	assert(_plan.open("res://course.txt", File.READ) == OK)
	_add_body(StaticBody2D.new(), BLOCK_HALF, Vector2(0, BLOCK_HALF.y))
	_add_body(_wall, BLOCK_HALF, Vector2.ZERO)
	_begin_course()


func _add_body(body: Node2D, half: Vector2, place: Vector2) -> void:
	var collider := CollisionShape2D.new()
	collider.shape = RectangleShape2D.new()
	collider.shape.extents = half
	body.add_child(collider)
	body.position = place
	add_child(body)


func _begin_course() -> void:
	var words := _plan.get_line().split(" ")
	var script = load("res://jump%s.gd" % words[0]) if words.size() == 3 else null
	if script == null or not script.can_instance():
		set_physics_process(false)
		get_tree().quit()
		return
	_wall.position.x = float(words[1]) + HALF.x + BLOCK_HALF.x
	_letters = words[2]
	_step = -SETTLING_STEPS
	_line = "places"
	_player = script.new()


func _hold(action: String, down: bool) -> void:
	if not down:
		Input.action_release(action)
	elif not Input.is_action_pressed(action):
		Input.action_press(action)


func _hold_key(code, down: bool) -> void:
	var event := InputEventKey.new()
	event.scancode = code
	event.pressed = down
	Input.parse_input_event(event)


func _physics_process(_delta: float) -> void:
	if _step == 2 - SETTLING_STEPS:  # by now the wall has moved
		_add_body(_player, HALF, Vector2(0, -HALF.y))
	elif _step == 0:
		_start = _player.position
	elif _step > 0:
		_line += " %f %f" % [_player.position.x - _start.x, _start.y - _player.position.y]
	var keys: int = _letters.ord_at(_step) - 65 if _step >= 0 and _step < _letters.length() else 0
	_hold("ui_left", keys & 1 != 0)
	_hold("ui_right", keys & 2 != 0)
	_hold("ui_accept", keys & 4 != 0)
	_hold_key(KEY_SHIFT, keys & 8 != 0)
	_hold_key(KEY_X, keys & 16 != 0)
	if _step == _letters.length():
		print(_line)
		_player.free()
		_begin_course()
		return
	_step += 1
