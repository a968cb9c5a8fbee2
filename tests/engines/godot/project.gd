# For Godot 4: plays an exported project. It logs some jumps, both by the project's key and by the
# manual's lines, then tilts the stick half way, moves a slider, and resets it.
extends SceneTree

var _player: Node2D


func _tap(code: Key) -> void:
	var event := InputEventKey.new()
	event.keycode = code
	event.pressed = true
	root.push_input(event)


# Returns the height in pixels.
func _jump(held_steps: int) -> float:
	var start := _player.position.y
	var top := start
	Input.action_press("ui_accept")
	for step in 70:
		if step == held_steps:
			Input.action_release("ui_accept")
		await physics_frame
		top = minf(top, _player.position.y)
	return start - top


func _initialize() -> void:
	var level: Node = load(ProjectSettings.get_setting("application/run/main_scene")).instantiate()
	root.add_child(level)
	await physics_frame
	_player = level.get_node("Player")
	await create_timer(0.2).timeout
	var logger: Node = load("res://logger.gd").new()
	_player.add_child(logger)
	_tap(KEY_L)
	await create_timer(0.2).timeout
	for held_steps in [60, 60, 6, 60, 10]:
		await _jump(held_steps)
	_tap(KEY_L)
	logger.free()

	Input.action_press("ui_right", 0.5)
	await create_timer(0.5).timeout
	print("speed %f" % _player.velocity.x)
	Input.action_release("ui_right")
	level.get_node("Overlay/Panel/Scroll/Sliders/jump_height").value = 2.0
	print("tuned %f" % await _jump(60))
	_tap(KEY_R)
	print("reset %f" % await _jump(60))
	quit()
