-- One member's turning, aiming and pulling of the trigger, on every frame.

local FOLDER = (...):match("^(.-)[^./]*$")
local P, R = require(FOLDER .. "point"), require(FOLDER .. "records")

local REBOUND_IN_RADII = 0.5 -- Of a grenade, from a wall.

local Aim = R.class()

-- Its target is nil unless that is in view and to be fired at.
function Aim.new(me, body, arms)
  return setmetatable({ me = me, body = body, arms = arms, direction = body.facing }, Aim)
end

function Aim:follow(orders, target)
  local here, speed = self.body.position, self.me.agent.rules.guns[orders.weapon].speed
  self.orders, self.seen_at = orders, self.me.time - orders.watched
  self.target = target and orders.intent.target.in_view and not orders.holds_fire and target or nil
  self.lead = self.target and speed > 0 and 1 / (speed + target.speed) or 0 -- Seconds ahead, for each length.
  if orders.look_at and not P.same(orders.look_at, here) then self.direction = P.direction(here, orders.look_at) end
end

-- It has followed its target up to the last frame, even if that has now gone out of view.
function Aim:tracked()
  local known = self.target and self.target.is_alive and self.me:enemy_with(self.target.id)
  if not known then return nil end
  local latest = R.copy(known)
  latest.position, latest.age = self.tracked_to, self.me.time - self.tracked_at
  return latest
end

-- Fills in the facing, and any shots or throw.
function Aim:work(controls, heading, time, seconds)
  local body, orders, agent = self.body, self.orders, self.me.agent
  if self.target and not self.target.is_alive then
    self.target, orders.fire = nil, false
  end
  local target, place = self.target, orders.look_at or P.moved(body.position, heading, 1)
  if target then
    self.tracked_to, self.tracked_at = R.copy(target.position), time
    place = P.moved(target.position, target.velocity, self.lead * P.distance(body.position, target.position))
  end
  if (target or not orders.look_at) and not P.same(place, body.position) then
    self.direction = P.direction(body.position, place)
  end
  local off, most =
    math.acos(math.max(math.min(P.dot(body.facing, self.direction), 1), -1)), math.rad(agent.turn_rate) * seconds
  controls.facing = off <= most and self.direction
    or P.turned(body.facing, P.cross(body.facing, self.direction) >= 0 and most or -most)
  if self:wants_to_fire(time) and off <= math.rad(agent.aim_tolerance) + R.AN_INSTANT then
    self:pull_the_trigger(controls, place, time, seconds)
  end
end

-- One who fires blind, or throws at an enemy out of view, has nothing to react to.
function Aim:wants_to_fire(time)
  if self.target then return time > self.seen_at + self.me.agent.reaction + R.AN_INSTANT end
  return (self.orders.fire or self.orders.throw_at) and not self.orders.holds_fire
end

function Aim:pull_the_trigger(controls, place, time, seconds)
  local me, body, arms, target, throws = self.me, self.body, self.arms, self.target, self.orders.throw_at
  local weapon = throws and me.agent.rules.grenade or self.orders.weapon
  local gun, distance = me.agent.rules.guns[weapon], P.distance(body.position, place)
  local has_a_shot = arms:can_fire(weapon, time)
    and (not target or throws or (distance <= gun.reach and me:sees(body.position, place)))
  if not has_a_shot or not me.squad:takes_a_turn(me) then return end
  local line =
    P.turned(self.direction, arms:aim_error(P.length(body.velocity), target and time - self.seen_at or 0, time))
  if throws then
    local free = me:ask("distance_to_wall", body.position, line) - me:radii(REBOUND_IN_RADII)
    controls.throw_at = P.moved(body.position, line, math.max(math.min(free, distance, gun.reach), 0))
  end
  for pellet = 1, throws and 0 or gun.pellets do
    controls.shots[pellet] = P.turned(line, arms:scatter(weapon))
  end
  controls.aim_distance, controls.aims_low = distance, target and target.crouching or false
  controls.begins_reload = arms:spend(weapon, time, seconds)
  R.make_noise(body, gun.sound_range, time)
end

return Aim
