-- Drills: the goals that are more than a walk, such as peeking and searching, broken down into orders.
-- A drill fills in the orders, and returns nil or a plain goal for the mind to pursue.
--
-- Your level may answer these:
--   shelters(place, threat)    Whether low cover would hide one who crouched at the place.
--   search_point(start, clue)  Ground that the squad has not seen lately.
--   best_spot(query)           A station, { place, peek }: where to hide and where to fire from. Or nil.
-- A query is { wishes, wished_range, near, start, threat, front, taken, current }. `front` is a unit vector from
-- the threat toward what it is busy with, and `taken` lists where allies stand or are going. Give the `current`
-- station again unless another is clearly better.

local WALKING_PACE = 0.5
local LOW_MAGAZINE = 0.5
local SWEEP, TURN = math.rad(40), math.rad(80) -- Of a glance at its post, and elsewhere.
-- In seconds.
local QUERY_EVERY, GLANCE_EVERY, LOOK_ROUND, BLIND_FIRE = 1, 2, 1.25, 4
local LEAST_OUT, LEAST_UP, LEAST_IN, MOST_IN, STUNG = 1, 0.5, 1, 2.5, 0.5
-- In body radii.
local STILL_THERE, AT_A_STOP, LAST_STEPS, AT_HOME, AT_A_CLUE = 0.7, 2, 3, 4, 5
local MOVED, PAST_THE_BLAST, EDGE_OF_THE_BLAST = 12, 2, 4

-- Small steps

local function radii(me, count) return count * me.agent.radius * me.scale end
local function is_within(me, count, place) return me:distance(me.position, place) < radii(me, count) end
local function threat_of(me) return me.target and me.target.position or me:clue() end

local function has_all(set, wanted)
  for key in pairs(wanted) do
    if not set[key] then
      return false
    end
  end
  return true
end

local function stand_on(self, place)
  local is_there = is_within(self.me, STILL_THERE, place)
  self.orders.destination = not is_there and place or nil
  return is_there
end

-- It faces any threat. With none it glances about, and at home to each side of how it first faced.
local function watch(self)
  local me, threat = self.me, threat_of(self.me)
  if not threat and me.time >= self.glance_at then
    self.glance_at, self.sweep = me.time + GLANCE_EVERY, -self.sweep
    self.glance = is_within(me, AT_HOME, me.home) and me.turned(self.first_facing, self.sweep)
      or me.turned(me.facing, TURN * me.handedness)
  end
  self.orders.look_at = threat or me.moved(me.position, self.glance, me.agent.standoff * me.scale)
end

-- Fighting from a place

-- An ally comes first, since an enemy turns to face a flanker, who would be sent round and round.
local function front_of(me, threat)
  local ally, facing = me.squad and me.squad:nearest_pinning(me, threat), me.target and me.target.facing
  if not ally and facing and (facing.x ~= 0 or facing.y ~= 0) then
    return facing
  end
  return me.direction(threat, ally or me.position)
end

local function query_for(self, wishes, wished_range, near)
  local me, threat, taken = self.me, threat_of(self.me), {}
  for _, ally in ipairs(me.squad and me.squad:allies_of(me) or {}) do
    taken[#taken + 1] = ally.destination
  end
  return {
    wishes = wishes,
    wished_range = wished_range,
    near = near,
    start = me.position,
    threat = threat,
    front = threat and front_of(me, threat) or me.point(0, 0),
    taken = taken,
    current = self.station,
  }
end

local function station_for(self, wishes, wished_range, near)
  local me, last = self.me, self.query
  if not next(wishes) or not me.level.best_spot then
    return { place = near, peek = near }
  end
  local is_same = last and has_all(last.wishes, wishes) and has_all(wishes, last.wishes)
  if not is_same or me:distance(last.near, near) > radii(me, MOVED) or me.time >= self.query_at then
    self.query = query_for(self, wishes, wished_range, near)
    self.station, self.query_at = me.level:best_spot(self.query), me.time + QUERY_EVERY
  end
  return self.station or { place = near, peek = near }
end

-- Once there, it ducks and reloads. If the place turns out to hide nothing, it fights back.
local function hide_at(self, station)
  if not stand_on(self, station.place) then
    return
  end
  watch(self)
  local me, orders, threat = self.me, self.orders, threat_of(self.me)
  if threat and me:is_sheltered(me.position, threat) then
    orders.crouch, orders.holds_fire = true, true
  end
  orders.reload = me.magazine < LOW_MAGAZINE and (not threat or me:can_hide(me.position, threat))
end

local function take_up(self, station, wishes)
  if wishes.covered and not wishes.sees_enemy then
    hide_at(self, station)
  elseif stand_on(self, station.peek) then
    watch(self)
  end
end

-- All duck to reload. One who is shy also ducks when fired on, but looks up in the end.
local function should_be_out(self, is_shy, has_to_step)
  local me, held = self.me, self.me.time - self.phase_at
  local is_pinned = is_shy and (me.suppressed or me.hurt_age < STUNG)
  if self.is_out then
    return held < (has_to_step and LEAST_OUT or LEAST_UP) or not (is_pinned or me.reloading)
  end
  return not me.reloading and held >= (is_pinned and MOST_IN or LEAST_IN)
end

-- Whether shots would get to within a few steps of it.
local function can_worry(me, there)
  local short = math.min(radii(me, LAST_STEPS), me:distance(me.position, there))
  return me:sees(me.position, me.moved(there, me.direction(there, me.position), short))
end

local function fire_from(self, station, goal)
  local me, orders, threat = self.me, self.orders, threat_of(self.me)
  local span = me:distance(station.place, station.peek)
  if me:distance(me.position, station.place) > span + radii(me, LAST_STEPS) then
    orders.destination, self.is_out, self.phase_at = station.place, true, me.time
    return
  end
  local has_shelter = threat and me:can_hide(station.place, threat)
  local is_out = not has_shelter or should_be_out(self, goal == "peek", span > 0)
  if is_out ~= self.is_out then
    self.is_out, self.phase_at = is_out, me.time
  end
  if not is_out then
    hide_at(self, station)
  elseif stand_on(self, station.peek) and goal == "suppress" and me.target and not me.target.in_view then
    orders.fire = me.target.age <= BLIND_FIRE and can_worry(me, me.target.position)
  end
  watch(self)
  orders.reload = orders.reload or (not me.target and me.magazine < LOW_MAGAZINE)
end

local goals = {} -- Those that have no place.

function goals.fight() return "attack" end
function goals.reload(self) self.orders.reload = true end
function goals.take_cover(self) hide_at(self, station_for(self, { covered = true }, 0, self.me.position)) end

local function take_the_zone(self)
  local me = self.me
  local station = station_for(self, { covered = true }, 0, me.zone)
  local farthest = math.max(me:distance(me.zone, station.place), me:distance(me.zone, station.peek))
  if self.station and farthest < me.zone_radius then
    fire_from(self, station, "hold")
  elseif me:distance(me.position, me.zone) > me.zone_radius / 2 then
    self.orders.destination = me.zone
  else
    watch(self)
  end
end

-- Guard the zone or take it. With none, a defender holds its ground and anyone else hunts.
function goals.play_objective(self)
  local me = self.me
  if not me.has_zone and not me.defending then
    return me.target and me.target.in_view and "attack" or goals.investigate(self)
  elseif me.defending and not me.agent.rules.zone_scores then
    local wishes = { covered = true, sees_enemy = me.target and true }
    fire_from(self, station_for(self, wishes, 0, me.has_zone and me.zone or me.home), "hold")
  else
    take_the_zone(self)
  end
  return nil
end

-- Looking for the enemy

-- It joins the route at the nearest stop, and walks while it is calm.
function goals.patrol(self)
  local me, stops = self.me, self.me.routes[self.route] or {}
  if #stops == 0 then
    return "explore"
  end
  if not stops[self.stop] then
    self.stop = 1
    for number, stop in ipairs(stops) do
      if me:distance(me.position, stop) < me:distance(me.position, stops[self.stop]) then
        self.stop = number
      end
    end
  end
  local stop = stops[self.stop]
  if is_within(me, AT_A_STOP, stop) or not self.is_on_the_way(stop) then
    self.stop = self.stop % #stops + 1
  else
    self.orders.destination = stop
  end
  self.orders.pace = me:awareness() == "calm" and WALKING_PACE or 1
  return nil
end

function goals.search(self)
  local me, level = self.me, self.me.level
  if not self.ground or not self.is_on_the_way(self.ground) then
    self.ground = level.search_point and level:search_point(me.position, me:clue()) or level:random_point()
  end
  self.orders.destination = self.ground
end

-- Go to the latest clue and look round. With none left to follow, search.
function goals.investigate(self)
  local me, orders, clue = self.me, self.orders, self.me:clue()
  if not clue or me.time - math.min(me.contact_age, me.suspicion_age) <= self.followed_at then
    return goals.search(self)
  end
  local is_in_sight = me:sees(me.position, clue)
  if (is_in_sight and is_within(me, AT_A_CLUE, clue)) or not self.is_on_the_way(clue) then
    self.arrived_at = math.min(self.arrived_at, me.time)
    if me.time - self.arrived_at >= LOOK_ROUND then
      self.followed_at, self.arrived_at = me.time, math.huge
    end
    return "scan"
  end
  self.arrived_at = math.huge
  orders.destination, orders.look_at = clue, is_in_sight and clue or nil
  orders.pace = me:awareness() == "suspicious" and WALKING_PACE or 1
  return nil
end

-- Grenades

function goals.throw(self)
  local me, orders = self.me, self.orders
  if not me:can_throw() then
    return "attack"
  end
  orders.throw_at, orders.look_at = me.target.position, me.target.position
  orders.fire, me.throw_in = false, me.agent.rules.throw_every
  return nil
end

-- It runs clear of the blast, and waits there.
local function avoids_a_grenade(self)
  local me, danger = self.me, self.danger
  if me.time >= self.burst_at or not me:sees(danger, me.position) then
    return false
  end
  local distance, safe = me:distance(me.position, danger), me.agent.blast_clearance * me.scale
  if distance < safe then
    local away = distance > 0 and me.direction(danger, me.position) or me.turned(me.facing, math.pi)
    self.orders.destination = me.moved(danger, away, safe + radii(me, PAST_THE_BLAST))
    self.orders.holds_fire = true -- It turns its back, to run at full speed.
  end
  return distance < safe + radii(me, EDGE_OF_THE_BLAST)
end

local function pursue(self, intent)
  if intent.point and intent.goal ~= "move_to" then
    return fire_from(self, station_for(self, intent.wishes, intent.wished_range, intent.point), intent.goal)
  elseif intent.point and next(intent.wishes) then
    return take_up(self, station_for(self, intent.wishes, intent.wished_range, intent.point), intent.wishes)
  elseif goals[intent.goal] then
    return goals[intent.goal](self)
  end
  return intent.goal
end

local Drills = {}
Drills.__index = Drills

function Drills.new(me, is_on_the_way)
  local self = setmetatable({ me = me, is_on_the_way = is_on_the_way, is_out = true }, Drills)
  self.query_at, self.phase_at, self.glance_at = -math.huge, -math.huge, -math.huge
  self.followed_at, self.burst_at, self.sweep = -math.huge, -math.huge, SWEEP * me.handedness
  return self
end

function Drills:notice_grenade(place, bursts_in)
  self.danger, self.burst_at = place, self.me.time + bursts_in
end

function Drills:run(orders)
  local intent = orders.intent
  self.orders, self.first_facing = orders, self.first_facing or self.me.facing
  if intent.goal ~= self.goal or intent.route ~= self.route then
    self.goal, self.route = intent.goal, intent.route
    self.stop, self.ground, self.arrived_at = 0, nil, math.huge
  end
  orders.holds_fire = intent.manners.holding_fire or false
  if avoids_a_grenade(self) then
    return nil
  end
  orders.crouch, orders.unseen = intent.manners.crouched or false, intent.manners.unseen or false
  return pursue(self, intent)
end

return Drills
