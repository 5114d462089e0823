extends CanvasLayer
## Draws over the game what each member of a squad believes, where it is going, and why.

const FtMember = preload("runtime/member.gd")

const _COLOURS := {
	"calm": Color.LIGHT_GREEN,
	"suspicious": Color.YELLOW,
	"fighting": Color.TOMATO,
	"searching": Color.ORANGE
}
const _SPOT := Color.CYAN
const _BELIEF := Color.MAGENTA
const _FONT_SIZE := 12
const _OUTLINE := 4
const _MARK := 7.0
const _CONE_IN_RADII := 7.0

var _squad: Node
var _canvas := Control.new()


func _init(squad: Node) -> void:
	_squad = squad
	add_child(_canvas)
	_canvas.draw.connect(_draw_all)


func _process(_seconds: float) -> void:
	if visible:
		_canvas.queue_redraw()


func _draw_all() -> void:
	if not _squad.crew or (_squad.space.is_3d and not get_viewport().get_camera_3d()):
		return
	for member: FtMember in _squad.crew.members:
		if member.orders:
			_draw_belief(member)
			_draw_goal(member)
			_draw_label(member)


## The edges of its view, a ring where it thinks each enemy is, and a question mark on its clue.
func _draw_belief(member: FtMember) -> void:
	var me := member.belief
	var here := member.body.position
	var colour: Color = _COLOURS[me.awareness()]
	for side: float in [-1.0, 1.0]:
		var edge := member.body.facing.rotated(side * acos(maxf(me.agent.view_cosine, -1.0)))
		_line(here, here + edge * me.radii(_CONE_IN_RADII), colour)
	for enemy in me.enemies:
		var faded := Color(_BELIEF, 1.0 - 0.8 * enemy.age / maxf(me.agent.memory, 0.001))
		_canvas.draw_circle(_on_screen(enemy.position.vector), 2.0 * _MARK, faded, false, 2.0)
		if enemy == me.target:
			_line(here, enemy.position.vector, Color(faded, 0.6 if enemy.in_view else 0.2))
	if not me.enemies and me.clue():
		_text(_on_screen(me.clue().vector), "?", colour)


## Its route, a square on its spot, and a dot where it fires from.
func _draw_goal(member: FtMember) -> void:
	var last := member.body.position
	for point in member.legs.route:
		_line(last, point, Color(_SPOT, 0.5))
		last = point
	var station := member.orders.station
	if station:
		var corner := _on_screen(station.place.vector) - Vector2(_MARK, _MARK)
		_canvas.draw_rect(Rect2(corner, Vector2(_MARK, _MARK) * 2.0), _SPOT, false, 2.0)
		_canvas.draw_circle(_on_screen(station.peek.vector), _MARK / 2.0, _SPOT)


func _draw_label(member: FtMember) -> void:
	var intent := member.orders.intent
	var state := member.belief.awareness()
	var name_line := "%s (%s)" % [intent.role if intent.role else member.belief.agent.name, state]
	var action := " ".join([intent.goal] + intent.wishes + intent.manners)
	var text := "%s\n%s: %s" % [name_line, intent.branch if intent.branch else "else", action]
	_text(_on_screen(member.body.position) + Vector2(2.0 * _MARK, 0.0), text, _COLOURS[state])


func _line(start: Vector2, end: Vector2, colour: Color) -> void:
	var ends := [_on_screen(start), _on_screen(end)]
	if ends[0].is_finite() and ends[1].is_finite():
		_canvas.draw_line(ends[0], ends[1], colour, 1.5, true)


func _text(place: Vector2, text: String, colour: Color) -> void:
	var font := ThemeDB.fallback_font
	var left := HORIZONTAL_ALIGNMENT_LEFT
	var screen := get_viewport().get_visible_rect()
	if screen.has_point(place):
		var width := font.get_multiline_string_size(text, left, -1, _FONT_SIZE).x
		place.x = minf(place.x, screen.end.x - width)
	_canvas.draw_multiline_string_outline(
		font, place, text, left, -1, _FONT_SIZE, -1, _OUTLINE, Color.BLACK
	)
	_canvas.draw_multiline_string(font, place, text, left, -1, _FONT_SIZE, -1, colour)


## Infinite for what is behind the camera.
func _on_screen(place: Vector2) -> Vector2:
	var point: Variant = _squad.space.to_scene(place)
	if not _squad.space.is_3d:
		return get_viewport().canvas_transform * point
	var camera := get_viewport().get_camera_3d()
	return Vector2.INF if camera.is_position_behind(point) else camera.unproject_position(point)
