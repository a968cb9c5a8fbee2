# For Godot 4: prints the settings that make every warning an error.
extends SceneTree


func _initialize() -> void:
	for setting in ProjectSettings.get_property_list():
		if setting.name.begins_with("debug/gdscript/warnings/") and setting.type == TYPE_INT:
			print("%s=2" % setting.name)
	quit()
