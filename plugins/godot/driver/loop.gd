# The main loop, unless the user's script is one. A main loop loses its script, and so its
# variables, straight after `_finalize`, which is also the last moment at which the scene is whole.
extends SceneTree

const HEADER = "\nfunc _finalize("
const FINALIZER = HEADER + '):\n\t%s\n\tEngine.get_meta("tenon").write_report()\n'


# The source of a user's main loop, changed to end as this one does. Its lines keep their numbers.
static func reporting_source(script):
	if HEADER in script.source_code:
		var renamed = script.source_code.replace(HEADER, "\nfunc _tenon_finalize(")
		return renamed + FINALIZER % "_tenon_finalize()"

	for method in script.get_script_method_list():
		if method.name == "_finalize":
			return script.source_code + FINALIZER % "._finalize()"
	return script.source_code + FINALIZER % "pass"


func _finalize():
	Engine.get_meta("tenon").write_report()
