-- One member's walking: its route, its gait, and keeping out of others' way.

local FOLDER = (...):match("^(.-)[^./]*$")
local P, R = require(FOLDER .. "point"), require(FOLDER .. "records")

local TICK = 1 / 60 -- The simulator's, in which a body gains half of the speed that it lacks.
local TOLERATED_DRIFT = 0.1 -- A goal that has moved by less of its distance keeps its route.
local SIDESTEP = 0.5 -- Of a push, so that two who meet head-on slip past.
local AT_REST, STUCK_PACE, STUCK_SECONDS = 0.001, 0.1, 0.5
local REACHED, PUSH_RANGE = 0.5, 2.875 -- In body radii.

local Legs = R.class()

-- Its heading is where it is walking, or zero, and its route is what is left of that.
function Legs.new(body) return setmetatable({ body = body, heading = P.ZERO, route = {}, neighbours = {} }, Legs) end

function Legs:follow(orders, agent, ground)
  local here, finish, threat = self.body.position, orders.destination, orders.unseen_by
  self.orders, self.agent = orders, agent
  if not finish then
    self.route = {}
    return
  end
  local is_kept = #self.route > 0 and P.distance(self.planned_to, finish) <= TOLERATED_DRIFT * P.distance(here, finish)
  if is_kept and (self.is_hidden or not threat) and self.stuck_for < STUCK_SECONDS then
    self.route[#self.route] = finish
  else
    self.planned_to, self.is_hidden, self.stuck_for = finish, threat ~= nil, 0
    self.route = threat and ground:hidden_route(here, finish, threat) or ground:route(here, finish)
  end
  while not self.is_hidden and self.route[2] and ground:can_cut_to(here, self.route[2]) do
    table.remove(self.route, 1)
  end
end

-- For the next frame.
function Legs:velocity(seconds)
  local wish, now = self.route[1] and self:along_the_route(seconds) or P.ZERO, self.body.velocity
  self.heading = P.unit(wish)
  for _, other in ipairs(self.neighbours) do
    wish = P.moved(wish, self:push_from(other, wish), 1)
  end
  if P.same(wish, P.ZERO) and P.length(now) < AT_REST * self.body.speed then -- Or it would slow for ever, and never stand.
    return P.ZERO
  end
  local gain = P.scaled(P.to(now, P.scaled(P.limited(wish, 1), self:top_speed(wish))), math.min(seconds / TICK / 2, 1))
  return P.moved(now, P.limited(gain, self.agent.acceleration * seconds), 1)
end

-- It steers from where it would come to rest, or it would overshoot.
function Legs:along_the_route(seconds)
  local body, route, speed = self.body, self.route, P.length(self.body.velocity)
  local rest = P.moved(body.position, body.velocity, TICK + speed / (2 * self.agent.acceleration))
  while
    route[2]
    and math.min(P.distance(rest, route[1]), P.distance(body.position, route[1])) <= REACHED * self.agent.radius
  do
    table.remove(route, 1)
  end
  local way = P.to(rest, route[1])
  if not route[2] and P.length(way) < self.orders.arrival then
    self.route = {}
    return P.ZERO
  end
  self.stuck_for = speed < STUCK_PACE * body.speed and self.stuck_for + seconds or 0
  return P.limited(P.scaled(way, 1 / (body.speed * math.max(seconds, TICK))), self.orders.pace)
end

function Legs:push_from(other, wish)
  local offset = P.to(other.position, self.body.position)
  local strength, away = PUSH_RANGE - P.length(offset) / self.agent.radius, P.unit(offset)
  if strength <= 0 or not other.is_alive then return P.ZERO end
  local closing = math.max(-P.dot(wish, away), 0) * (P.cross(away, wish) >= 0 and 1 or -1)
  return P.scaled(P.moved(away, P.new(-away.y, away.x), SIDESTEP * closing), strength)
end

-- It changes evenly with the cosine between heading and facing.
function Legs:top_speed(wish)
  local agent, body, cosine = self.agent, self.body, P.dot(P.unit(wish), self.body.facing)
  local slope = cosine > 0 and 1 - agent.sideways_pace or agent.sideways_pace - agent.backward_pace
  return body.speed * (agent.sideways_pace + slope * cosine) * (body.crouching and agent.crouched_pace or 1)
end

return Legs
