-- Memory and goal keeping, which leave your game only to move, aim and fire.
--
-- Every `agent.think_every` seconds: call pass_time, bring the belief's own body up to date, report what the
-- agent senses or is told, and carry out the orders that think returns:
--   destination  Walk as near as you can. nil is to stand.
--   look_at      nil is to face the way it walks.
--   fire         At `intent.target`, with `weapon`.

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

local function pursue(mind, intent)
  if intent.goal == "wait" or intent.goal == "scan" then
    return nil
  end
  if intent.point then
    return not is_at(mind.belief, intent.point) and intent.point or nil
  end
  local item = intent.goal == "fetch" and mind.belief:nearest_item({ intent.kind })
  if item then
    return item.position
  end
  if intent.goal == "attack" and intent.target then
    return (intent.target.in_view and circle or hunt)(mind, intent.target)
  end
  return explore(mind)
end

local function look_at(belief, intent)
  if intent.target and intent.target.age <= belief.agent.persistence then
    return intent.target.position
  end
  if intent.goal ~= "scan" then
    return nil
  end
  local facing, cosine, sine = belief.facing, math.cos(SCAN_ANGLE), belief.handedness * math.sin(SCAN_ANGLE)
  local turned = belief.point(facing.x * cosine - facing.y * sine, facing.x * sine + facing.y * cosine)
  return belief.moved(belief.position, turned, belief.agent.radius * belief.scale)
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

local Mind = {}
Mind.__index = Mind

-- Make a new one when the agent respawns.
function Mind.new(belief)
  local side = belief.agent.bot % 2 == 0 and 1 or -1
  return setmetatable({ belief = belief, side = side, hunted_until = -math.huge, seen_since = {} }, Mind)
end

function Mind:pass_time(seconds)
  local belief = self.belief
  belief.time, belief.hurt_age = belief.time + seconds, belief.hurt_age + seconds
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
  remember(self.belief.enemies, contact)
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
  return {
    intent = intent,
    destination = pursue(self, intent),
    look_at = look_at(belief, intent),
    fire = since ~= nil and belief.time - since >= belief.agent.reaction,
    weapon = weapon_for(belief, intent.target),
  }
end

return Mind
