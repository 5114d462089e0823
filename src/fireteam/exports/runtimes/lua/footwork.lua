-- The goal fight and the manner dodging: of six steps, take the best for damage dealt and taken, and for its goal.

local FOLDER = (...):match("^(.-)[^./]*$")
local P, R = require(FOLDER .. "point"), require(FOLDER .. "records")

local STEP_IN_RADII, ELBOW_ROOM_IN_RADII = 4, 5
local CROWDING = 0.05
local ANGLES = { 37, 90, 143 } -- Degrees, to either side.
local SHARPEST_SWERVE = -0.35 -- The cosine of a turn of about 110 degrees.
local DOUBLING_BACK = 1000 -- More than any step gains, so only a dead end turns it round.
local STEADY_SECONDS = 1 -- After doubling back, since to do it again sooner looks like jitter.

local function doubles_back(me, place)
  return P.dot(P.direction(me.position, place), P.unit(me.velocity)) < SHARPEST_SWERVE
end

local function is_alarmed(me)
  local aimed = 0
  for _, enemy in ipairs(me.enemies) do
    aimed = aimed + (me:attention(enemy, me.position) >= 0 and me:influence_on_me(enemy) or 0)
  end
  return aimed >= me.agent.rules.alarm * me.agent.full_health
end

local Footwork = R.class()

function Footwork.new(me) return setmetatable({ me = me, side = 1, steady_until = -math.huge }, Footwork) end

function Footwork:run(orders)
  local me, goal, finish = self.me, orders.intent.goal, orders.destination
  if me.target and me.target.in_view and not orders.throw_at then
    if goal == "fight" then
      self:close_in(orders)
    elseif not finish or goal == "attack" or goal == "explore" then
      self:step(orders, me.position, 0)
    elseif not me:is_within(2 * STEP_IN_RADII, finish) and me:sees(me.position, finish) then
      self:step(orders, finish, 1)
    end
  end
  if orders.destination and doubles_back(me, orders.destination) then
    if me.time < self.steady_until then
      orders.destination = nil
    else
      self.steady_until = me.time + STEADY_SECONDS
    end
  end
end

-- Toward the target, and toward the middle of its allies too.
function Footwork:close_in(orders)
  local rules, allies, wish = self.me.agent.rules, self.me:allies_center(), self.me.target.position
  local urgency = rules.closing + (allies and rules.cohesion or 0)
  self:step(orders, P.moved(wish, P.to(wish, allies or wish), rules.cohesion / urgency), urgency)
end

-- Under fire all steps are sideways to the target. Otherwise one goes straight for the wish.
function Footwork:step(orders, wish, urgency)
  local me, rules, step, best = self.me, self.me.agent.rules, self.me:radii(STEP_IN_RADII), -math.huge
  if me.draw() < rules.restlessness * me.agent.think_every then self.side = -self.side end
  local dodges = is_alarmed(me)
  local ahead = dodges and P.direction(me.position, me.target.position)
    or P.turned(P.direction(me.position, wish), -math.pi / 2)
  local influence = me.health + me.armour - me:enemy_influence() + me:ally_influence()
  self.minds_a_crowd, orders.destination = influence > rules.crowded_above * me.agent.full_health, wish
  for _, side in ipairs({ self.side, -self.side }) do
    local habit = dodges and rules.weaving * side * self.side or 0
    for _, angle in ipairs(ANGLES) do
      local place = P.moved(me.position, P.turned(ahead, side * math.rad(angle)), step)
      local merit = self:merit(place, orders.weapon) + habit - urgency * P.distance(place, wish) / step
      if merit > best and me:ask("can_walk", me.position, place) then
        best, orders.destination = merit, place
      end
    end
  end
end

function Footwork:merit(place, weapon)
  local me, rules, room = self.me, self.me.agent.rules, self.me:radii(ELBOW_ROOM_IN_RADII)
  local edge = me:firepower(me.agent.bot, weapon, place, me.target.position)
  for _, enemy in ipairs(me.enemies) do
    edge = edge - rules.caution * me:influence(enemy, rules.first_enemy, place, me.position)
  end
  local merit = edge / me.agent.full_health
  for _, ally in ipairs(self.minds_a_crowd and me.allies or {}) do
    merit = merit - CROWDING * math.max(1 - P.squared(place, ally.position) / (room * room), 0)
  end
  return merit - (me.time < self.steady_until and doubles_back(me, place) and DOUBLING_BACK or 0)
end

return Footwork
