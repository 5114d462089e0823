-- Memory and goal keeping, which leave your game to sense, move, aim and fire. A crew does those too.
--
-- Every `agent.think_every` seconds: call pass_time, bring the belief's own body up to date, report what the
-- agent senses or is told, and carry out the orders that think returns:
--   destination  Walk as near as you can, or to within `arrival`. nil is to stand.
--   look_at      nil is to face the way it walks.
--   fire         At `intent.target`, or at where it was last sensed, with `weapon`.
--   watched      For how long that has been in view.
--   holds_fire   It would not fire even at an enemy in view.
--   crouch, reload, throw_at
--   station      The spot that it has chosen, if it asked for one.
--   pace         The share of its speed to go at.
--   unseen_by    Take a route that is hidden from here, if there is one.
--   bark         Only on the think on which it changes.

local FOLDER = (... or ""):match("^(.-)[^./]*$")
if not ... then -- It was run with dofile.
  package.path = (debug.getinfo(1, "S").source:match("^@(.*[/\\])") or "") .. "?.lua;" .. package.path
end
local P, R = require(FOLDER .. "point"), require(FOLDER .. "records")
local Drills, Footwork = require(FOLDER .. "drills"), require(FOLDER .. "footwork")
local Grenades = require(FOLDER .. "grenades")

local SIDESTEP_IN_RADII = 3
local THERE_IN_RADII = 2 -- It moves on before it would have to halt.
local TAKEN_IN_RADII = 2 -- A body this near a point leaves no room on it for another.
local PATIENCE = 3 -- A way round walls may take this many times as long as the straight line.
local SPARE_SECONDS = 1
local SCAN_ANGLE = math.rad(80)

-- Whether it is news. The newest word counts, and its own eyes before a report of the same moment.
local function remember(mind, contacts, contact)
  local news = R.copy(contact)
  news.age, news.health, news.facing = news.age or 0, news.health or 0, news.facing or P.ZERO
  if not news.in_view and mind.belief.time - news.age <= (mind.fell_at[news.id] or -math.huge) then return false end
  local old, place = R.first(contacts, function(each) return each.id == news.id end)
  local is_newer = not old or news.age < old.age or (news.age == old.age and not old.in_view)
  contacts[place or #contacts + 1] = is_newer and news or old
  return is_newer
end

-- Until it is there, or has taken far too long.
local function is_on_the_way(mind, place)
  local belief = mind.belief
  if not mind.destination or not P.same(mind.destination, place) then
    local seconds = belief:length_to(place) / belief.agent.speed
    mind.destination, mind.deadline = place, belief.time + PATIENCE * seconds + SPARE_SECONDS
  end
  return not belief:is_within(THERE_IN_RADII, place) and belief.time <= mind.deadline
end

local function explore(mind)
  if not mind.waypoint or not is_on_the_way(mind, mind.waypoint) then
    mind.waypoint = mind.belief:ask("random_point")
  end
  return mind.waypoint
end

-- Go to where it was last sensed, then explore until there is a newer lead.
local function hunt(mind, target)
  if mind.belief.time - target.age > mind.hunted_until then
    local place = mind.belief:ask("reachable", target.position)
    if is_on_the_way(mind, place) then return place end
    mind.hunted_until = mind.belief.time
  end
  return explore(mind)
end

-- Keep stepping to one side, and swap sides at a wall.
local function circle(mind, target, orders)
  local belief = mind.belief
  local toward = P.direction(belief.position, target.position)
  orders.arrival = 0
  for _ = 1, 2 do
    local place = P.moved(belief.position, P.new(-toward.y, toward.x), mind.side * belief:radii(SIDESTEP_IN_RADII))
    if belief:ask("can_walk", belief.position, place) then return place end
    mind.side = -mind.side
  end
  return target.position
end

local function pursue(mind, goal, orders)
  local belief, intent = mind.belief, orders.intent
  if goal == "wait" or goal == "scan" then
    return nil
  elseif goal == "move_to" then
    local place = belief:ask("reachable", intent.point)
    local is_taken = belief.bystander and P.distance(belief.bystander, place) < belief:radii(TAKEN_IN_RADII)
    return not (is_taken or belief:is_within(R.ARRIVAL_IN_RADII, place)) and place or nil
  elseif (goal == "attack" or goal == "fight") and intent.target then
    return (intent.target.in_view and circle or hunt)(mind, intent.target, orders)
  end
  local item = goal == "fetch" and belief:nearest_item({ intent.kind })
  return item and item.position or explore(mind)
end

-- A target in view comes before what a drill looks at, and that before a target just lost.
local function look_at(belief, goal, orders)
  local target = orders.intent.target
  local is_fresh = target and target.age <= belief.agent.persistence
  if is_fresh and not orders.holds_fire and (target.in_view or not orders.look_at) then
    return target.position
  elseif goal == "scan" then
    return P.moved(belief.position, P.turned(belief.facing, belief.handedness * SCAN_ANGLE), belief:radii(1))
  end
  return orders.look_at
end

local function best_weapon(belief)
  local away = belief:length_to(belief.target.position)
  local band = R.first(belief.agent.rules.bands, function(each) return away <= each.up_to end)
  return R.first(band.weapons, function(weapon) return belief:ammo(weapon) > 0 end)
end

local function can_fire(belief, orders)
  local gun = belief.agent.rules.guns[orders.weapon]
  return not (orders.holds_fire or orders.reload or belief.reloading)
    and (not gun or belief:length_to(orders.intent.target.position) <= gun.reach)
end

local function carry_out(mind, orders)
  local intent, manners, goal = orders.intent, orders.intent.manners, nil
  if intent.goal == "throw" then
    goal = mind.grenades:throw(orders)
  else
    goal = mind.drills:run(orders)
  end
  if goal then orders.destination = pursue(mind, goal, orders) end
  orders.crouch = orders.crouch or manners.crouched or false
  orders.holds_fire = orders.holds_fire or manners.holding_fire or false
  orders.unseen_by = manners.unseen and mind.belief:threat() or nil
  if not mind.grenades:avoid(orders) and (goal == "fight" or manners.dodging) then mind.footwork:run(orders) end
  orders.look_at = look_at(mind.belief, goal, orders)
end

local Mind = R.class()

-- Make a new one when the agent respawns.
function Mind.new(belief)
  return setmetatable({
    belief = belief,
    side = belief.agent.bot % 2 == 0 and 1 or -1,
    hunted_until = -math.huge,
    seen_since = {},
    fell_at = {},
    drills = Drills.new(belief),
    grenades = Grenades.new(belief),
    footwork = Footwork.new(belief),
  }, Mind)
end

function Mind:pass_time(seconds)
  local belief = self.belief
  for _, field in ipairs({ "time", "hurt_age", "contact_age", "suspicion_age" }) do
    belief[field] = belief[field] + seconds
  end
  belief.throw_in = belief.throw_in - seconds
  if belief.post then belief.post.fired_age = belief.post.fired_age + seconds end
  for signal, age in pairs(belief.signal_ages) do
    belief.signal_ages[signal] = age + seconds
  end
  for _, item in ipairs(belief.items) do
    item.back_in = (item.back_in or 0) - seconds
  end
  for _, contacts in ipairs({ belief.enemies, belief.allies }) do
    R.keep_only(contacts, function(contact)
      contact.age, contact.in_view = contact.age + seconds, false
      return contact.age <= belief.agent.memory
    end)
  end
end

-- Whether it was news.
function Mind:notice_enemy(contact)
  local belief, age = self.belief, contact.age or 0
  local is_news = remember(self, belief.enemies, contact)
  if is_news and age <= belief.contact_age then
    belief.contact_age, belief.contact_point = age, P.new(contact.position.x, contact.position.y)
  end
  return is_news
end

function Mind:notice_ally(contact) remember(self, self.belief.allies, contact) end
function Mind:notice_grenade(place, bursts_in) self.grenades:notice(place, bursts_in) end

-- For a noise, a glimpse or a fallen ally that does not give an enemy away.
function Mind:suspect(place)
  self.belief.suspicion_age, self.belief.suspicion_point = 0, place
end

-- It may have fallen at any time before the next think, so no report from before then counts.
function Mind:forget(fallen)
  self.fell_at[fallen] = self.belief.time + self.belief.agent.think_every
  for _, contacts in ipairs({ self.belief.enemies, self.belief.allies }) do
    R.keep_only(contacts, function(contact) return contact.id ~= fallen end)
  end
end

-- An empty spot is forgotten like anything else, and then the item is expected back.
function Mind:notice_item(item, is_there)
  local items, news = self.belief.items, R.copy(item)
  news.back_in = is_there and 0 or self.belief.agent.memory
  R.keep_only(items, function(old) return old.id ~= item.id end)
  items[#items + 1] = news
end

-- Pass each agent's intent to its allies, if they have call-outs.
function Mind:hear(ally)
  for signal in pairs(ally.signals) do
    self.belief.signal_ages[signal] = 0
  end
  self.belief.rally_point = ally.rally_point or self.belief.rally_point
end

function Mind:think()
  local belief, seen_since = self.belief, {}
  for _, enemy in ipairs(belief.enemies) do
    seen_since[enemy.id] = enemy.in_view and (self.seen_since[enemy.id] or belief.time) or nil
  end
  self.seen_since = seen_since
  local intent = belief:decide()
  local orders = { intent = intent, fire = false, watched = 0, pace = 1, arrival = belief:radii(R.ARRIVAL_IN_RADII) }
  orders.weapon = intent.target and best_weapon(belief) or belief.weapon
  if intent.target and intent.target.in_view then
    orders.watched = belief.time - seen_since[intent.target.id]
    orders.fire = orders.watched >= belief.agent.reaction
  end
  carry_out(self, orders)
  orders.fire = orders.fire and can_fire(belief, orders)
  orders.bark, self.bark = intent.bark ~= self.bark and intent.bark or nil, intent.bark
  belief.rally_point = intent.rally_point or belief.rally_point
  if belief.squad then belief.squad:report(belief, orders) end
  return orders
end

return Mind
