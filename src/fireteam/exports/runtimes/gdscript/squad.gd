extends "records.gd"
## What agents have in common: the play and its roles, who is alive and firing, and where each is
## going. Make one for each game.

const FtBelief = preload("belief.gd")

const _FIRING_SECONDS := 1.0  # An agent counts as firing for this long after it was told to.
const _FEW := 8

var play := 0
var order: Array[int] = []
var posts: Array[FtPost] = []

var _plays: Array
var _draw: Callable
var _alive := 0
var _firing: Array[FtPost] = []  # Some may have stopped.


## `draw` gives a random number from 0 up to 1.
func _init(agents: Array[Dictionary], draw: Callable = randf) -> void:
	_plays = agents[0].plays
	_draw = draw
	_draw_plays()
	for _agent in agents:
		posts.append(FtPost.new(_draw.call()))


## For each life. It takes its agent's post, or another if that is filled.
func join(me: FtBelief) -> void:
	var post := posts[me.agent.place]
	if post.is_alive:
		if posts.all(_is_alive):
			posts.append(FtPost.new(_draw.call()))
		post = posts[posts.map(_is_alive).find(false)]
	post.is_alive = true
	recount()
	me.squad = self
	me.post = post
	me.luck = post.luck
	me.draw = _draw


## When it falls.
func leave(me: FtBelief) -> void:
	if me.post in posts:
		posts[posts.find(me.post)] = FtPost.new(me.post.luck)
	recount()
	me.squad = null


## After a change to `posts`. Going through them all on each think would slow a large squad.
func recount() -> void:
	_alive = _living(0, posts.size())
	_firing = posts.filter(_is_alive).filter(
		func(post: FtPost) -> bool: return post.fired_age <= _FIRING_SECONDS
	)


## The first who is alive calls the play for all.
func brief(me: FtBelief) -> void:
	me.allies_alive = _alive - 1
	me.allies_firing = 0.0
	for post in _firing:
		me.allies_firing += int(post.fired_age <= _FIRING_SECONDS and post != me.post)
	if not _plays:
		return
	var place := posts.find(me.post)
	if _is_first(place):
		play = _call_play(me)
	var roles: Array = _plays[play].roles
	var role: String = roles[_rank_of(place, _alive) % roles.size()]
	if role != me.role:
		me.kept_until = -UNKNOWN
	me.play = _plays[play].name
	me.role = role


## It also takes back an order to fire, if too many allies are firing at that target.
func report(me: FtBelief, orders: FtOrders) -> void:
	var post := me.post
	var intent := orders.intent
	post.position = me.position
	post.destination = orders.destination if orders.destination else me.position
	post.target = null
	if intent.target:
		post.target = intent.target.id
	post.is_flanking = "flanks_enemy" in intent.wishes or "cuts_off" in intent.wishes
	orders.fire = orders.fire and takes_a_turn(me)


## Whether few enough of its allies are firing at its target.
func has_a_turn(me: FtBelief) -> bool:
	var others := 0
	for post in _firing:
		if post.fired_age <= _FIRING_SECONDS and post != me.post:
			others += int(post.fired_at == me.post.target)
	return others < me.agent.most_firing


## If it has one, it counts as firing from now on.
func takes_a_turn(me: FtBelief) -> bool:
	if not has_a_turn(me):
		return false
	me.post.fired_age = 0.0
	me.post.fired_at = me.post.target
	if me.post not in _firing:
		recount()
	return true


## Looking for a better spot is slow, so a large squad waits so many times longer, and out of step.
func patience() -> float:
	return 1.0 if posts.size() <= _FEW else lerpf(1.0, posts.size() / float(_FEW), _draw.call())


func allies_of(me: FtBelief) -> Array[FtPost]:
	var allies: Array[FtPost] = []
	for post in posts:
		if post.is_alive and post != me.post:
			allies.append(post)
	return allies


func allies_after(me: FtBelief, enemy: int) -> int:
	var count := 0
	for ally in allies_of(me):
		count += int(ally.target == enemy)
	return count


## Where the ally is who is nearest to a threat, of those who are not flanking it.
func nearest_pinning(me: FtBelief, threat: FtPoint) -> FtPoint:
	var nearest: FtPoint = null
	for ally in allies_of(me):
		if not ally.position or ally.is_flanking:
			continue
		if not nearest or threat.squared_to(ally.position) < threat.squared_to(nearest):
			nearest = ally.position
	return nearest


## At random by weight. The first that holds is then a fair draw of those that do.
func _draw_plays() -> void:
	var waiting := range(_plays.size())
	while waiting:
		var total := 0.0
		for each: int in waiting:
			total += _plays[each].weight
		var left: float = _draw.call() * total
		var drawn := 0
		for each: int in waiting:
			drawn = each
			left -= _plays[each].weight
			if left < 0.0 or total == 0.0:
				break
		waiting.erase(drawn)
		order.append(drawn)


## If none holds, the last one stands.
func _call_play(me: FtBelief) -> int:
	for each in order:
		if _plays[each].condition == null or _plays[each].condition.call(me):
			return each
	return play


## Each keeps the role of its place, but the last move up to fill those of the fallen.
func _rank_of(place: int, count: int) -> int:
	if place < count:
		return place
	var vacancies := range(count).filter(func(rank: int) -> bool: return not posts[rank].is_alive)
	return vacancies[_living(count, place)]


func _is_first(place: int) -> bool:
	for earlier in place:
		if posts[earlier].is_alive:
			return false
	return true


func _living(start: int, end: int) -> int:
	return posts.slice(start, end).filter(_is_alive).size()


func _is_alive(post: FtPost) -> bool:
	return post.is_alive
