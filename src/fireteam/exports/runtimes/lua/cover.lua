-- Fighting from a place: choosing it, taking cover, peeking, suppressing, and watching the way in.

local FOLDER = (...):match("^(.-)[^./]*$")
local P, R = require(FOLDER .. "point"), require(FOLDER .. "records")

local LOW_MAGAZINE = 0.5
local DIRECTIONS_TRIED = 10
local SWEEP_AT_A_POST = math.rad(40)
-- In seconds.
local QUERY_EVERY, GLANCE_EVERY, APPROACH_EVERY = 1, 2, 1
local BLIND_FIRE = 4 -- After the target was last sensed.
local LEAST_OUT, LEAST_IN, MOST_IN, STUNG = 1, 1, 2.5, 0.5
local LEAST_UP = 0.5 -- Behind low cover, where there is no step to take.
-- In body radii.
local PRECISELY, STILL_THERE, CROWDED, LAST_STEPS, AT_HOME = 0.3, 0.7, 2.5, 3, 4
local NEAR_ENOUGH = 4 -- To the target, for a shot that strikes a wall to be worth firing.
local MOVED = 12 -- A named place that has moved this far makes it a new query.

local function is_within(some, all)
  for wish in pairs(some) do
    if not all[wish] then return false end
  end
  return true
end

local Cover = R.class()

function Cover.new(me)
  local never = -math.huge
  return setmetatable(
    { me = me, query = {}, is_out = true, query_at = never, phase_at = never, glance_at = never },
    Cover
  )
end

function Cover:station_of(intent)
  return self:station_for(intent.wishes, intent.wished_range, intent.point, intent.is_near_me)
end

-- With no wishes, or no spot, it is the place itself.
function Cover:station_for(wishes, wished_range, near, is_near_me)
  local me, query = self.me, self.query
  if next(wishes) then
    local is_new = me.time >= self.query_at or not (is_within(wishes, query.wishes) and is_within(query.wishes, wishes))
    if is_new or (not is_near_me and P.distance(query.near, near) > me:radii(MOVED)) then
      query.wishes, query.wished_range, query.near, query.is_near_me = wishes, wished_range, near, is_near_me
      query.current = me:ask("best_spot", me, query)
      self.query_at = me.time + QUERY_EVERY * (me.squad and me.squad:patience() or 1) - R.AN_INSTANT
    end
    self.orders.station = query.current
    if query.current then return query.current end
  end
  local place = is_near_me and near or me:ask("reachable", near)
  return { place = place, peek = place }
end

-- Go to a spot and stay, in sight of the enemy if that was wished, and otherwise out of it.
function Cover:take_up(station, wishes)
  if wishes.covered and not wishes.sees_enemy then
    self:hide_at(station)
  elseif self:stand_on(station.peek) then
    self:watch()
  end
end

-- Once there, it ducks and reloads. If the place turns out to hide nothing, it fights back.
function Cover:hide_at(station)
  if not self:stand_on(station.place) then return end
  self:watch()
  local me, orders, threat = self.me, self.orders, self.me:threat()
  orders.crouch = threat and me:ask("shelters", me.position, threat)
  orders.holds_fire = orders.crouch
  if me.magazine < LOW_MAGAZINE then orders.reload = orders.crouch or not threat or not me:sees(threat, me.position) end
end

function Cover:fire_from(station, goal)
  local me, orders, threat = self.me, self.orders, self.me:threat()
  local span = P.distance(station.place, station.peek)
  if P.distance(me.position, station.place) > span + me:radii(LAST_STEPS) then
    self:stand_on(station.place)
    self.is_out, self.phase_at = true, me.time
    return
  end
  local is_out = not threat or self:should_be_out(goal == "peek", span > 0) or not me:can_hide(station.place, threat)
  if is_out ~= self.is_out then
    self.is_out, self.phase_at = is_out, me.time
  end
  if not is_out then
    self:hide_at(station)
  elseif self:stand_on(station.peek) and goal == "suppress" then
    self:fire_blind()
  end
  if not orders.look_at then self:watch() end
  orders.reload = orders.reload or (not me.target and me.magazine < LOW_MAGAZINE)
end

-- It faces the threat, or where that would appear. With none, it glances down the longest views.
function Cover:watch()
  local me, threat, wait = self.me, self.me:threat(), self.glance_at - self.me.time
  if threat and me:sees(me.position, threat) then
    self.glance, self.glance_at = threat, me.time
  elseif threat and (wait <= R.AN_INSTANT or wait > APPROACH_EVERY) then
    self.glance, self.glance_at = me:ask("approach", me.position, threat), me.time + APPROACH_EVERY
  elseif wait <= R.AN_INSTANT then
    self.glance, self.glance_at = self:long_view(), me.time + GLANCE_EVERY
  end
  self.orders.look_at = self.glance
end

-- At its post, it sweeps the way that it was set to face.
function Cover:long_view()
  local me, best, longest = self.me, self.me.position, 0
  local sweep = me:is_within(AT_HOME, me.home) and SWEEP_AT_A_POST or math.pi
  for _ = 1, DIRECTIONS_TRIED do
    local direction = P.turned(me.home_facing, sweep * (2 * me.draw() - 1))
    local distance = me:ask("distance_to_wall", me.position, direction)
    if distance > longest then
      best, longest = P.moved(me.position, direction, distance), distance
    end
  end
  return best
end

-- All duck to reload. One who is shy also ducks when fired on, but looks up in the end.
function Cover:should_be_out(is_shy, has_to_step)
  local me, held = self.me, self.me.time - self.phase_at + R.AN_INSTANT
  local is_pinned = is_shy and (me.suppressed or me.hurt_age < STUNG)
  if self.is_out then return held < (has_to_step and LEAST_OUT or LEAST_UP) or not (is_pinned or me.reloading) end
  return not me.reloading and held >= (is_pinned and MOST_IN or LEAST_IN)
end

-- At where the target was last sensed, if shots would land near enough to worry it.
function Cover:fire_blind()
  local me, target = self.me, self.me.target
  local is_lately_lost = target and not target.in_view and target.age <= BLIND_FIRE
  if is_lately_lost and me:sees(me.position, P.toward(target.position, me.position, me:radii(NEAR_ENOUGH))) then
    self.orders.look_at, self.orders.fire = target.position, true
  end
end

-- Whether it is as near as it will get. A spot by a corner hides only one who stands right on it.
function Cover:stand_on(place)
  if self.me:is_within(self.me.bystander and CROWDED or STILL_THERE, place) then return true end
  self.orders.destination, self.orders.arrival = place, self.me:radii(PRECISELY)
  return false
end

return Cover
