# Converts between Godot's values and JSON. exact_numbers.hpp says how numbers cross.
extends Reference

const MAX_DEPTH = 64

# Why a value could not be converted. Empty until then.
var problem = ""


static func is_number(value):
	return typeof(value) in [TYPE_INT, TYPE_REAL]


static func decoded(tree):
	if tree is float:
		return int(tree)

	if tree is Array:
		var items = []
		for item in tree:
			items.append(decoded(item))
		return items

	if not tree is Dictionary:
		return tree

	var halves = tree.get("tenon-float", tree.get("tenon-int"))
	if halves != null:
		var bits = StreamPeerBuffer.new()
		bits.put_64((int(halves[0]) << 32) | int(halves[1]))
		bits.seek(0)
		return bits.get_double() if tree.has("tenon-float") else bits.get_64()

	var members = {}
	for key in tree:
		members[key] = decoded(tree[key])
	return members


# Godot writes most control characters as they are, and one as \v. JSON allows neither.
static func json_text(tree):
	var pieces = JSON.print(tree, " ").split("\\\\")
	for index in pieces.size():
		pieces[index] = pieces[index].replace("\\v", char(11))

	var text = pieces.join("\\\\")
	for code in range(1, 32):
		if char(code) != "\n":
			text = text.replace(char(code), "\\u%04x" % code)
	return text


func encoded(value, depth = 0):
	if depth > MAX_DEPTH:
		return _refuse("it holds itself, or is nested too deeply")

	match typeof(value):
		TYPE_NIL, TYPE_BOOL, TYPE_INT, TYPE_STRING:
			return value
		TYPE_REAL:
			return _encoded_float(value)
		TYPE_NODE_PATH:
			return str(value)
		TYPE_OBJECT:
			return _name_of(value)
		TYPE_DICTIONARY:
			var members = {}
			for key in value:
				members[str(key)] = encoded(value[key], depth + 1)
			return members

	var items = []
	for part in _parts_of(value):
		items.append(encoded(part, depth + 1))
	return items


# The value in the type of the one that it is to replace.
func like(old, value):
	var is_resource_path = value is String and value.begins_with("res://")
	if is_resource_path and typeof(old) in [TYPE_NIL, TYPE_OBJECT]:
		return load(value)

	match typeof(old):
		TYPE_NIL:
			return value
		TYPE_INT:
			return value if is_number(value) else _refuse_kind("a number", value)
		TYPE_REAL:
			return float(value) if is_number(value) else _refuse_kind("a number", value)
		TYPE_BOOL:
			return value if value is bool else _refuse_kind("true or false", value)
		TYPE_STRING:
			return str(value)
		TYPE_NODE_PATH:
			return NodePath(str(value))
		TYPE_OBJECT:
			return null if value == null else _refuse_kind("a res:// path", value)
		TYPE_DICTIONARY:
			return value if value is Dictionary else _refuse_kind("a map", value)

	if old is Color and value is String and value.is_valid_html_color():
		return Color(value)
	if not value is Array:
		return _refuse_kind("a list", value)
	if typeof(old) >= TYPE_ARRAY:
		return convert(value, typeof(old))
	return _compound_like(old, value)


func _compound_like(old, numbers):
	for number in numbers:
		if not is_number(number):
			return _refuse_kind("a list of numbers", numbers)

	match [typeof(old), numbers.size()]:
		[TYPE_VECTOR2, 2]:
			return Vector2(numbers[0], numbers[1])
		[TYPE_VECTOR3, 3]:
			return Vector3(numbers[0], numbers[1], numbers[2])
		[TYPE_COLOR, 3]:
			return Color(numbers[0], numbers[1], numbers[2])
		[TYPE_COLOR, 4]:
			return Color(numbers[0], numbers[1], numbers[2], numbers[3])
		[TYPE_RECT2, 4]:
			return Rect2(numbers[0], numbers[1], numbers[2], numbers[3])
		[TYPE_QUAT, 4]:
			return Quat(numbers[0], numbers[1], numbers[2], numbers[3])
	return _refuse_kind("something like " + var2str(old), numbers)


func _parts_of(value):
	match typeof(value):
		TYPE_VECTOR2:
			return [value.x, value.y]
		TYPE_VECTOR3:
			return [value.x, value.y, value.z]
		TYPE_QUAT:
			return [value.x, value.y, value.z, value.w]
		TYPE_COLOR:
			return [value.r, value.g, value.b, value.a]
		TYPE_RECT2:
			return [value.position.x, value.position.y, value.size.x, value.size.y]
		TYPE_AABB:
			return [value.position, value.size]
		TYPE_PLANE:
			return [value.normal, value.d]
		TYPE_BASIS:
			return [value.x, value.y, value.z]
		TYPE_TRANSFORM2D:
			return [value.x, value.y, value.origin]
		TYPE_TRANSFORM:
			return [value.basis.x, value.basis.y, value.basis.z, value.origin]
		TYPE_RID:
			_refuse("a RID has no meaning outside Godot")
			return []
	return value


func _encoded_float(number):
	if is_nan(number) or is_inf(number):
		return _refuse("it is %s, not a finite number" % number)

	var buffer = StreamPeerBuffer.new()
	buffer.put_double(number)
	buffer.seek(0)
	var bits = buffer.get_64()
	return {"tenon-float": [(bits >> 32) & 0xFFFFFFFF, bits & 0xFFFFFFFF]}


func _name_of(object):
	if not is_instance_valid(object):
		return null
	if object is Node:
		return object.name
	if object is Resource:
		return object.resource_path
	return _refuse("it is a %s; name one of its properties" % object.get_class())


func _refuse_kind(expected, found):
	return _refuse("expected %s, found %s" % [expected, to_json(found)])


func _refuse(cause):
	if problem.empty():
		problem = cause
	return null
