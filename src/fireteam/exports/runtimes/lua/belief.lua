-- What one agent knows, and the few sums from which `tactics` works out every node.
-- Fields are in your game's units, and times in seconds. Readings come out in the simulator's lengths.
--
-- A point is { x, y }.
-- A contact is { id, position, facing, health, age, in_view }. Its facing is a unit vector, or (0, 0) if it
--   was only heard. The influence nodes also read `weapon`, and `bot`: which of the scenario's it shoots like.
--   `at_weakest` also reads `armour`.
-- An item is { id, kind, position }, and perhaps `distance` on foot and `back_in` seconds.
-- A level is as in level.lua.
-- An intent is { goal, point, kind, target, signals, rally_point, wishes, wished_range, manners, route, kept_for,
--   is_kept, bark, play, role }. Signals, wishes and manners are sets, such as { unseen = true }.

local FOLDER = (... or ""):match("^(.-)[^./]*$")
if not ... then -- It was run with dofile.
  package.path = (debug.getinfo(1, "S").source:match("^@(.*[/\\])") or "") .. "?.lua;" .. package.path
end
local P, R, Level = require(FOLDER .. "point"), require(FOLDER .. "records"), require(FOLDER .. "level")
local point, squared_distance, distance, direction, moved = P.new, P.squared, P.distance, P.direction, P.moved
local least, UNKNOWN, AN_INSTANT = R.least, R.UNKNOWN, R.AN_INSTANT

local TINY = 1e-300
local FACING_COSINE = 0.9659258262890683 -- Of 15 degrees.
local HORIZON_SECONDS = 3.0
local BEHIND_COVER = 0.25
local LOOKING_AWAY = 0.4
local TARGET_MANNERS = { "at_allies_target", "at_weakest", "at_threat", "at_nearest" } -- The first counts.

-- Above 0 if it faces within 15 degrees of the place.
local function attention(contact, place)
  local start, facing = contact.position, contact.facing
  local toward = (place.x - start.x) * facing.x + (place.y - start.y) * facing.y
  return toward - FACING_COSINE * distance(start, place)
end

local function want(me, goal)
  me.intent.goal = goal
  return me.intent
end

local function want_at(me, goal, place)
  me.intent.point, me.intent.is_near_me = place, place ~= nil and P.same(place, me.position)
  return want(me, place and goal or "explore")
end

-- Of the contacts that pass a test, if there is one.
local function nearest(me, contacts, passes)
  return (
    least(
      contacts,
      function(contact)
        return (not passes or passes(contact)) and squared_distance(me.position, contact.position) or nil
      end
    )
  )
end

-- The nearest enemy of the first of these kinds: in view, behind no wall, sensed lately, in memory.
local function choose_target(me)
  local function is_in_view(enemy) return enemy.in_view end
  local function is_fresh(enemy) return enemy.age <= me.agent.persistence end
  local function is_exposed(enemy) return is_fresh(enemy) and me:sees(me.position, enemy.position) end
  local visible = me.agent.targeting == "visible"
    and (nearest(me, me.enemies, is_in_view) or nearest(me, me.enemies, is_exposed))
  return visible or nearest(me, me.enemies, is_fresh) or nearest(me, me.enemies)
end

-- Lower is a better target.
local function rank(me, manner, enemy)
  local here, there, facing = me.position, enemy.position, enemy.facing
  local away = distance(here, there)
  if manner == "at_allies_target" then
    return me.squad and -me.squad:allies_after(me, enemy.id) or 0
  elseif manner == "at_weakest" then
    return enemy.health + (enemy.armour or 0)
  elseif manner == "at_threat" then -- One with its back turned counts as three times as far.
    return away + (away - ((here.x - there.x) * facing.x + (here.y - there.y) * facing.y))
  end
  return away
end

-- Of those in view, if any is. Of two that are as good, it takes the nearer.
local function target_in_manner(me, manner)
  local sees_any = nearest(me, me.enemies, function(enemy) return enemy.in_view end)
  local function rank_of(enemy) return (enemy.in_view or not sees_any) and rank(me, manner, enemy) or nil end
  local _, lowest = least(me.enemies, rank_of)
  return nearest(me, me.enemies, function(enemy) return rank_of(enemy) == lowest end)
end

local function new_intent()
  return { signals = {}, wishes = {}, wished_range = 0, manners = {}, kept_for = 0, is_kept = false }
end

-- The same again, but for its call-outs, which are sent only once.
local function kept(intent)
  local again = R.copy(intent)
  again.signals, again.rally_point, again.is_kept = {}, nil, true
  return again
end

-- The scenario's markers and routes, in the game's units.
local function landmarks(rules, scale, handedness)
  local function in_game(place) return point(place.x * scale, place.y * scale * handedness) end
  local markers, routes = {}, {}
  for name, place in pairs(rules.markers) do
    markers[name] = in_game(place)
  end
  for name, stops in pairs(rules.routes) do
    routes[name] = {}
    for number, stop in ipairs(stops) do
      routes[name][number] = in_game(stop)
    end
  end
  return markers, routes
end

local function reading(me, length) return length and me:limit(length / me.scale) or UNKNOWN end

local function by_enemy(me, ahead, aside)
  local enemy = me.target
  if not enemy then return nil end
  local facing = enemy.facing
  if facing.x == 0 and facing.y == 0 then -- One that was only heard is taken to face me.
    facing = direction(enemy.position, me.position)
  end
  local along = point(facing.x * ahead - facing.y * aside, facing.y * ahead + facing.x * aside)
  return moved(enemy.position, along, me.agent.standoff * me.scale)
end

local function away_from(me, place)
  return place and moved(me.position, direction(place, me.position), me.agent.standoff * me.scale)
end

local function by_sight(me, in_sight)
  local enemy, here = me.target and me.target.position, me.position
  if not enemy then return nil end
  if me:sees(enemy, here) == in_sight then return here end
  local failing_that = in_sight and enemy or point(2 * here.x - enemy.x, 2 * here.y - enemy.y)
  return me:ask("spot", here, enemy, in_sight) or failing_that
end

local Belief = R.class()
Belief.point = point

-- `scale` is your game's units in one length of the simulator.
function Belief.new(agent, level, scale, y_points_down)
  local origin, handedness = point(0, 0), y_points_down == false and -1 or 1
  local belief = setmetatable({
    scale = scale or 1,
    handedness = handedness,
    time = 0,
    position = origin,
    facing = origin,
    velocity = origin,
    health = 0,
    armour = 0,
    weapon = "",
    rounds = {},
    hurt_age = UNKNOWN,
    score_lead = 0,
    home = origin,
    map_center = origin,
    zone = origin,
    zone_radius = 0,
    signal_ages = { alpha = UNKNOWN, bravo = UNKNOWN },
    rally_point = nil,
    enemies = {},
    allies = {},
    items = {},
    intent = new_intent(),
    magazine = 1, -- The share that is left.
    reloading = false,
    crouching = false,
    bystander = nil, -- Someone who stands still at its elbow.
    home_facing = nil, -- By default, how it first faces.
    suppressed = false,
    objective_held = false,
    objective_lost = false,
    -- A mind keeps these up.
    contact_age = UNKNOWN,
    contact_point = origin,
    suspicion_age = UNKNOWN,
    suspicion_point = origin,
    throw_in = 0, -- Seconds until it can throw again.
    -- A squad keeps these up, and `squad` and `post`.
    luck = 0,
    allies_alive = 0,
    allies_firing = 0,
    play = "",
    draw = math.random,
  }, Belief)
  belief:become(agent, level)
  return belief
end

-- Take on an agent of any squad, and keep what it knows.
function Belief:become(agent, level)
  self.agent, self.level, self.role, self.kept_until = agent, level, "", -UNKNOWN
  self.has_zone, self.defending = agent.rules.has_zone, agent.rules.defending
  self.markers, self.routes = landmarks(agent.rules, self.scale, self.handedness)
  if self.weapon ~= "" and not agent.rules.guns[self.weapon] then self.weapon = agent.first_weapon end
end

function Belief:ask(question, ...) return (self.level[question] or Level[question])(self.level, ...) end
function Belief:enemy_with(id)
  return (R.first(self.enemies, function(enemy) return enemy.id == id end))
end
function Belief:clue_time() return self.time - math.min(self.contact_age, self.suspicion_age) end
function Belief:radii(count) return count * self.agent.radius * self.scale end
function Belief:is_within(radii, place) return distance(self.position, place) < self:radii(radii) end

-- What to beware of: its target, or else its latest clue.
function Belief:threat() return self.target and self.target.position or self:clue() end

-- Where its allies stand or are going.
function Belief:allies_goals()
  local goals = {}
  for _, ally in ipairs(self.squad and self.squad:allies_of(self) or {}) do
    goals[#goals + 1] = ally.destination
  end
  return goals
end

function Belief:decide()
  self.target = choose_target(self)
  if self.squad then self.squad:brief(self) end
  if self.time < self.kept_until - AN_INSTANT then
    self.intent = kept(self.intent)
  else
    self.intent = new_intent()
    local tactics = self.agent.roles[self.role] or self.agent.tactics
    tactics(self)
    self.kept_until = self.intent.kept_for > 0 and self.time + self.intent.kept_for or -UNKNOWN
  end
  local intent = self.intent
  for _, manner in ipairs(TARGET_MANNERS) do
    if intent.manners[manner] then
      self.target = target_in_manner(self, manner)
      break
    end
  end
  intent.target, intent.play, intent.role = self.target, self.play, self.role
  return intent
end

-- Also gives the way to it.
function Belief:nearest_item(kinds)
  return least(self.items, function(item)
    for _, kind in ipairs(kinds) do
      if item.kind == kind and (item.back_in or 0) <= 0 then
        return item.distance or distance(self.position, item.position)
      end
    end
    return nil
  end)
end

-- Actions

function Belief:attack() return want(self, "attack") end
function Belief:explore() return want(self, "explore") end
function Belief:wait() return want(self, "wait") end
function Belief:scan() return want(self, "scan") end
function Belief:take_cover() return want(self, "take_cover") end
function Belief:fight() return want(self, "fight") end
function Belief:investigate() return want(self, "investigate") end
function Belief:search() return want(self, "search") end
function Belief:throw() return want(self, "throw") end
function Belief:reload() return want(self, "reload") end
function Belief:play_objective() return want(self, "play_objective") end
function Belief:move_to(place) return want_at(self, "move_to", place) end
function Belief:peek(place) return want_at(self, "peek", place) end
function Belief:suppress(place) return want_at(self, "suppress", place) end
function Belief:hold(place) return want_at(self, "hold", place) end
function Belief:say(bark) self.intent.bark = bark end
function Belief:in_manner(manner) self.intent.manners[manner] = true end
function Belief:call_out(signal) self.intent.signals[signal] = true end
function Belief:mark_rally(place) self.intent.rally_point = place or self.intent.rally_point end

function Belief:patrol(route)
  self.intent.route = route
  return want(self, "patrol")
end

function Belief:fetch(kind)
  self.intent.kind = kind
  return want(self, "fetch")
end

function Belief:keep_for(seconds)
  local rate = self.agent.rules.ticks_per_second
  self.intent.kept_for = math.floor(math.max(seconds, 0) * rate + 0.5) / rate
end

-- It only notes the wishes. The spot is chosen when the goal is carried out.
function Belief:spot(near, wishes, wished_range)
  if near then
    for _, wish in ipairs(wishes) do
      self.intent.wishes[wish] = true
    end
    self.intent.wished_range = (wished_range or 0) * self.scale
  end
  return near
end

-- Conditions

function Belief:enemy_known() return self.target ~= nil end
function Belief:sees(start, finish) return self:ask("line_of_sight", start, finish) end

function Belief:can_hide(place, from) return not self:sees(from, place) or self:ask("shelters", place, from) end

function Belief:awareness()
  if #self.enemies > 0 then
    return "fighting"
  elseif self.contact_age <= self.agent.searches_for then
    return "searching"
  end
  return self.suspicion_age <= self.agent.suspects_for and "suspicious" or "calm"
end

function Belief:can_throw()
  if not self.target or self:grenades() <= 0 or self.throw_in > AN_INSTANT then return false end
  local rules, there = self.agent.rules, self.target.position
  local away = self:length_to(there)
  return self.agent.blast_clearance < away
    and away <= rules.guns[rules.grenade].reach
    and self:sees(self.position, there)
end

function Belief:armed()
  for _, weapon in ipairs(self.agent.rules.pickups) do
    if self:ammo(weapon) > 0 then return true end
  end
  return false
end

-- Positions. nil is one that is unknown.

Belief.by_enemy, Belief.away_from, Belief.by_sight = by_enemy, away_from, by_sight

function Belief:between(a, b) return a and b and point((a.x + b.x) / 2, (a.y + b.y) / 2) end
function Belief:marker(name) return self.markers[name] end
function Belief:objective() return self.has_zone and self.zone or self.map_center end

function Belief:nearest_weapon()
  local item = self:nearest_item(self.agent.rules.weapons)
  return item and item.position
end

function Belief:clue()
  if self:awareness() == "calm" then return nil end
  return self.suspicion_age < self.contact_age and self.suspicion_point or self.contact_point
end

function Belief:nearest_ally()
  local ally = nearest(self, self.allies)
  return ally and ally.position
end

function Belief:allies_center()
  local total, count = point(0, 0), #self.allies
  for _, ally in ipairs(self.allies) do
    total = moved(total, ally.position, 1)
  end
  return count > 0 and point(total.x / count, total.y / count) or nil
end

-- Readings and arithmetic

function Belief:ammo(weapon) return self.rounds[weapon] or 0 end
function Belief:grenades() return self:ammo(self.agent.rules.grenade) end
function Belief:count(contacts) return #contacts end
function Belief:distance(start, finish) return distance(start, finish) end
function Belief:length_to(place) return reading(self, place and distance(self.position, place)) end
function Belief:signal_age(signal) return self.signal_ages[signal] end
function Belief:attention(contact, place) return attention(contact, place) end
function Belief:health_distance() return reading(self, select(2, self:nearest_item({ "health" }))) end
function Belief:weapon_distance() return reading(self, select(2, self:nearest_item(self.agent.rules.weapons))) end
function Belief:limit(number) return math.min(math.max(number, -UNKNOWN), UNKNOWN) end
function Belief:divide(a, b) return math.abs(b) < TINY and 1 or self:limit(a / b) end

function Belief:enemy_influence()
  local total = 0
  for _, enemy in ipairs(self.enemies) do
    total = total + self:influence_on_me(enemy)
  end
  return self:limit(total)
end

-- Their fire on the enemy that bears hardest on me.
function Belief:ally_influence()
  local total = 0
  local rival = least(self.enemies, function(enemy) return -self:influence_on_me(enemy) end)
  for _, ally in ipairs(rival and self.allies or {}) do
    total = total + self:influence(ally, self.agent.bot, rival.position, rival.position)
  end
  return self:limit(total)
end

function Belief:influence_on_me(enemy)
  return self:influence(enemy, self.agent.rules.first_enemy, self.position, self.position)
end

-- The damage to expect at a place in the next few seconds. It is less unless the source faces `aim`.
function Belief:influence(source, usual_bot, on, aim)
  local presence = math.max(1 - source.age / (self.agent.memory + self.agent.think_every), 0)
  local damage = self:firepower(source.bot or usual_bot, source.weapon, source.position, on) * presence
  return damage * (attention(source, aim) >= 0 and 1 or LOOKING_AWAY)
end

function Belief:firepower(bot, weapon, start, finish)
  local rules = self.agent.rules
  local rates = rules.firepower[bot][weapon or ""] or rules.firepower[bot][""]
  local place = math.min(distance(start, finish) / self.scale * rules.firepower_steps, #rates - 1)
  local step = math.min(math.floor(place), #rates - 2)
  local rate = rates[step + 1] + (rates[step + 2] - rates[step + 1]) * (place - step)
  return rate * HORIZON_SECONDS * (self:sees(start, finish) and 1 or BEHIND_COVER)
end

return Belief
