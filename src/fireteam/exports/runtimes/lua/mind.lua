-- Memory and goal keeping, which leave your game only to move, aim and fire.
--
-- Every `agent.think_every` seconds: call pass_time, bring the belief's own body up to date, report what the
-- agent senses or is told, and carry out the orders that think returns:
--   destination  Walk as near as you can. nil is to stand.
--   look_at      nil is to face the way it walks.
--   fire         At `intent.target`, or at where it was last sensed, with `weapon`.
--   holds_fire   It would not fire even at an enemy in view.
--   crouch, reload, throw_at
--   pace         The share of its speed to go at.
--   unseen       Take a route that the enemy cannot see, if there is one.
--   bark         Only on the think on which it changes.

local MODULE = ... -- This file's name, if it was required.

local ARRIVAL_IN_RADII = 1.25
local SIDESTEP_IN_RADII = 3
local PATIENCE = 3 -- A way round walls may take this many times as long as the straight line.
local SPARE_SECONDS = 1
local SCAN_ANGLE = math.rad(80)

local function copy(record)
  local result = {}
  for key, value in pairs(record) do
    result[key] = value
  end
  return result
end

local function remove_where(list, test)
  for place = #list, 1, -1 do
    if test(list[place]) then
      table.remove(list, place)
    end
  end
end

-- The newest word counts, and its own eyes before a report of the same moment.
local function remember(contacts, contact)
  local news = copy(contact)
  news.age, news.health, news.facing = news.age or 0, news.health or 0, news.facing or { x = 0, y = 0 }
  for place, old in ipairs(contacts) do
    if old.id == news.id then
      if news.age < old.age or (news.age == old.age and not old.in_view) then
        contacts[place] = news
      end
      return
    end
  end
  contacts[#contacts + 1] = news
end

local function is_at(belief, place)
  return belief:distance(belief.position, place) < ARRIVAL_IN_RADII * belief.agent.radius * belief.scale
end

-- Until it is there, or has taken far too long.
local function is_on_the_way(mind, place)
  local belief, last = mind.belief, mind.destination
  if not last or last.x ~= place.x or last.y ~= place.y then
    local seconds = belief:distance(belief.position, place) / (belief.agent.speed * belief.scale)
    mind.destination, mind.deadline = place, belief.time + PATIENCE * seconds + SPARE_SECONDS
  end
  return not is_at(belief, place) and belief.time <= mind.deadline
end

local function explore(mind)
  if not mind.waypoint or not is_on_the_way(mind, mind.waypoint) then
    mind.waypoint = mind.belief.level:random_point()
  end
  return mind.waypoint
end

-- Go to where it was last sensed, then explore until there is a newer lead.
local function hunt(mind, target)
  if mind.belief.time - target.age > mind.hunted_until then
    if is_on_the_way(mind, target.position) then
      return target.position
    end
    mind.hunted_until = mind.belief.time
  end
  return explore(mind)
end

-- Step to one side, and swap sides at a wall.
local function circle(mind, target)
  local belief = mind.belief
  local toward = belief.direction(belief.position, target.position)
  for _ = 1, 2 do
    local step = mind.side * SIDESTEP_IN_RADII * belief.agent.radius * belief.scale
    local place = belief.moved(belief.position, belief.point(-toward.y, toward.x), step)
    if belief.level:line_of_sight(belief.position, place) then
      return place
    end
    mind.side = -mind.side
  end
  return target.position
end

local function pursue(mind, goal, intent)
  if goal == "wait" or goal == "scan" then
    return nil
  end
  if intent.point then
    return not is_at(mind.belief, intent.point) and intent.point or nil
  end
  local item = goal == "fetch" and mind.belief:nearest_item({ intent.kind })
  if item then
    return item.position
  end
  if goal == "attack" and intent.target then
    return (intent.target.in_view and circle or hunt)(mind, intent.target)
  end
  return explore(mind)
end

-- A target in view comes before what a drill looks at, and that before a target just lost.
local function look_at(belief, goal, orders)
  local target = orders.intent.target
  local is_fresh = target and target.age <= belief.agent.persistence
  if is_fresh and not orders.holds_fire and (target.in_view or not orders.look_at) then
    return target.position
  end
  if goal ~= "scan" then
    return orders.look_at
  end
  local turned = belief.turned(belief.facing, belief.handedness * SCAN_ANGLE)
  return belief.moved(belief.position, turned, belief.agent.radius * belief.scale)
end

local function can_fire(belief, orders)
  if orders.holds_fire or orders.reload or belief.reloading then
    return false
  end
  return belief:length_to(orders.intent.target.position) <= (belief.agent.rules.reaches[orders.weapon] or math.huge)
end

local function weapon_for(belief, target)
  for _, band in ipairs(target and belief.agent.rules.bands or {}) do
    for _, weapon in ipairs(band.weapons) do
      if belief:length_to(target.position) <= band.up_to and belief:ammo(weapon) > 0 then
        return weapon
      end
    end
  end
  return belief.weapon
end

-- drills.lua lies beside this file, and is loaded as this file was.
local function load_drills()
  if type(MODULE) == "string" and MODULE:match("mind$") then
    return require((MODULE:gsub("mind$", "drills")))
  end
  return dofile((debug.getinfo(1, "S").source:match("^@(.*[/\\])") or "") .. "drills.lua")
end

local Mind = {}
Mind.__index = Mind

-- Make a new one when the agent respawns.
function Mind.new(belief)
  local side = belief.agent.bot % 2 == 0 and 1 or -1
  local mind = setmetatable({ belief = belief, side = side, hunted_until = -math.huge, seen_since = {} }, Mind)
  if belief.agent.rules.has_drills then
    mind.drills = load_drills().new(belief, function(place) return is_on_the_way(mind, place) end)
  end
  return mind
end

function Mind:pass_time(seconds)
  local belief = self.belief
  belief.time, belief.hurt_age = belief.time + seconds, belief.hurt_age + seconds
  belief.contact_age, belief.suspicion_age = belief.contact_age + seconds, belief.suspicion_age + seconds
  belief.throw_in = belief.throw_in - seconds
  if belief.post then
    belief.post.fired_age = belief.post.fired_age + seconds
  end
  for signal, age in pairs(belief.signal_ages) do
    belief.signal_ages[signal] = age + seconds
  end
  for _, item in ipairs(belief.items) do
    item.back_in = (item.back_in or 0) - seconds
  end
  for _, contacts in ipairs({ belief.enemies, belief.allies }) do
    for _, contact in ipairs(contacts) do
      contact.age, contact.in_view = contact.age + seconds, false
    end
    remove_where(contacts, function(contact) return contact.age > belief.agent.memory end)
  end
end

function Mind:notice_enemy(contact)
  local belief, age = self.belief, contact.age or 0
  remember(belief.enemies, contact)
  if age <= belief.contact_age then
    belief.contact_age, belief.contact_point = age, contact.position
  end
end

-- For a noise, a glimpse or a fallen ally that does not give an enemy away.
function Mind:suspect(place)
  self.belief.suspicion_age, self.belief.suspicion_point = 0, place
end

function Mind:notice_grenade(place, bursts_in)
  if self.drills then
    self.drills:notice_grenade(place, bursts_in)
  end
end

function Mind:notice_ally(contact)
  remember(self.belief.allies, contact)
end

function Mind:forget(fallen)
  for _, contacts in ipairs({ self.belief.enemies, self.belief.allies }) do
    remove_where(contacts, function(contact) return contact.id == fallen end)
  end
end

-- An empty spot is forgotten like anything else, and then the item is expected back.
function Mind:notice_item(item, is_there)
  local items, news = self.belief.items, copy(item)
  news.back_in = is_there and 0 or self.belief.agent.memory
  remove_where(items, function(old) return old.id == item.id end)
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
  belief.rally_point = intent.rally_point or belief.rally_point
  local since = intent.target and seen_since[intent.target.id]
  local orders = {
    intent = intent,
    fire = since ~= nil and belief.time - since >= belief.agent.reaction,
    weapon = weapon_for(belief, intent.target),
    holds_fire = false,
    crouch = false,
    reload = false,
    pace = 1,
    unseen = false,
    bark = intent.bark ~= self.bark and intent.bark or nil,
  }
  self.bark = intent.bark
  local goal = intent.goal
  if self.drills then
    goal = self.drills:run(orders)
  end
  if goal then
    orders.destination = pursue(self, goal, intent)
  end
  orders.look_at = look_at(belief, goal, orders)
  orders.fire = orders.fire and can_fire(belief, orders)
  if belief.squad then
    belief.squad:report(belief, orders)
  end
  return orders
end

return Mind
