# For Godot 4: plays an exported project with right held, and prints how far the player went.
extends SceneTree


func _initialize() -> void:
	var level: Node = load(ProjectSettings.get_setting("application/run/main_scene")).instantiate()
	root.add_child(level)
	await physics_frame
	var player: Node2D = level.get_node("Player")
	var start := player.position
	Input.action_press("ui_right")
	for _step in 80:
		await physics_frame
	print("went %f" % start.distance_to(player.position))
	quit()
