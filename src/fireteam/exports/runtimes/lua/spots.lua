-- Position queries. A spot's cost is the length that an agent would walk to avoid its faults.

local FOLDER = (...):match("^(.-)[^./]*$")
local P, R = require(FOLDER .. "point"), require(FOLDER .. "records")

local MOST_RINGS = 7
-- Another spot must cost less than this share of the present one's cost, by a margin in body radii.
local CLEARLY_BETTER, MARGIN = 0.8, 8
local TOIL_IN_A_FIREFIGHT = 6 -- One who could shoot from here does not run far for cover.
local USEFUL_SHARE = 0.85 -- Of a weapon's reach.
local WELL_INSIDE = 0.85 -- Of the zone's radius.
local MOVING = 0.25 -- Of top speed.
local FLANK_COSINE = -0.2 -- Anything from a little behind square on is a whole flank.
-- In body radii.
local UNMET = 120 -- For cover, sight or the zone, which a spot either has or lacks.
local STEPPING_OUT = 15 -- From a corner, which shows the whole body.
local NO_COVER_AT_HAND = 15 -- While there is no threat to take cover from.
local SEEN_BY_ANOTHER, WRONG_SIDE = 20, 110
local TAKEN_WITHIN, TAKEN, APART_WITHIN, TOGETHER = 5, 150, 24, 60
-- For each length.
local FROM_THE_PLACE, TO_A_NAMED_PLACE, OFF_RANGE, TOWARD_THE_THREAT = 2, 0.25, 2, 0.6

-- From the threat toward what it is busy with. An ally comes first, since an enemy turns to face a flanker,
-- who would be sent round and round.
local function front_of(me, threat)
  local ally = me.squad and me.squad:nearest_pinning(me, threat)
  local is_facing = not ally and me.target and not P.same(me.target.facing, P.ZERO)
  return is_facing and me.target.facing or P.direction(threat, ally or me.position)
end

-- To the place that this side defends, or the way that it moves, or else back.
local function way_out(me, threat, front)
  local velocity = me.target and me.target.velocity or P.ZERO
  if me.has_zone and me.defending then return P.direction(threat, me.zone) end
  return P.length(velocity) > MOVING * me.agent.rules.enemy_speed and P.unit(velocity) or P.scaled(front, -1)
end

-- One query, with all that is the same for each spot.
local Weighing = R.class()

function Weighing.new(terrain, me, query)
  local wishes = query.wishes
  local self =
    setmetatable({ terrain = terrain, me = me, query = query, wishes = wishes, threat = me:threat() }, Weighing)
  local goes_round = wishes.flanks_enemy or wishes.cuts_off
  self.near = query.is_near_me and me.position or me:ask("reachable", query.near)
  self.walks, self.near_walks = terrain.waypoints:walks_from(me.position), terrain.waypoints:walks_from(self.near)
  self.reach = math.min(USEFUL_SHARE * me.agent.rules.guns[me.agent.first_weapon].reach, me.agent.view_distance)
  self.keeps_its_distance = query.is_near_me and not goes_round and not wishes.range
  self.toil = me.target and me.target.in_view and wishes.sees_enemy and not goes_round and TOIL_IN_A_FIREFIGHT or 1
  self.front = self.threat and front_of(me, self.threat)
  self.exit, self.taken = self.threat and way_out(me, self.threat, self.front), me:allies_goals()
  return self
end

-- Infinite if it is not likely to be under the most.
function Weighing:cost(spot, most)
  local cost = self:of_place(spot) + (self.threat and self:of_bearing(spot) or 0)
  if cost >= most or cost + self.me:radii(self:likely_of_sight(spot)) >= most then return math.huge end
  return cost + self.me:radii(self:of_company(spot) + self:of_sight(spot))
end

function Weighing:of_place(spot)
  local me = self.me
  local cost = self.toil * spot:walk_from(me.position, self.walks)
  if not self.query.is_near_me then
    cost = TO_A_NAMED_PLACE * cost + FROM_THE_PLACE * spot:walk_from(self.near, self.near_walks)
  end
  local is_outside = self.wishes.in_zone and P.distance(spot.place, me.zone) > WELL_INSIDE * me.zone_radius
  return cost + (is_outside and me:radii(2 * UNMET) or 0)
end

function Weighing:of_bearing(spot)
  local me, wishes, out = self.me, self.wishes, P.to(self.threat, spot.peek)
  local gained = self.keeps_its_distance and P.distance(me.position, self.threat) - P.length(out) or 0
  return (wishes.range and OFF_RANGE * math.abs(P.length(out) - self.query.wished_range) or 0)
    + (wishes.flanks_enemy and me:radii(WRONG_SIDE) * math.max(P.dot(P.unit(out), self.front) - FLANK_COSINE, 0) or 0)
    + (wishes.cuts_off and me:radii(WRONG_SIDE) * (1 - P.dot(P.unit(out), self.exit)) / 2 or 0)
    + TOWARD_THE_THREAT * math.max(gained, 0)
end

function Weighing:likely_of_sight(spot)
  local threat, wishes = self.threat, self.wishes
  local is_blind = threat
    and wishes.sees_enemy
    and (P.distance(spot.peek, threat) > self.reach or not spot:may_see(threat))
  return (is_blind and UNMET or 0) + (threat and wishes.covered and not spot:may_hide_from(threat) and UNMET or 0)
end

function Weighing:of_sight(spot)
  local me, threat, wishes, cost = self.me, self.threat, self.wishes, 0
  if not threat then return wishes.covered and not spot:is_by_cover() and NO_COVER_AT_HAND or 0 end
  if wishes.sees_enemy then
    cost = (wishes.covered and self.terrain.has_low_cover and spot:is_a_corner() and STEPPING_OUT or 0)
      + (P.distance(spot.peek, threat) <= self.reach and me:sees(spot.peek, threat) and 0 or UNMET)
  end
  for _, enemy in ipairs(wishes.covered and me.enemies or {}) do
    local is_another = enemy ~= me.target and enemy.age <= me.agent.persistence
    cost = cost + (is_another and not me:can_hide(spot.place, enemy.position) and SEEN_BY_ANOTHER or 0)
  end
  return cost + (wishes.covered and not me:can_hide(spot.place, threat) and UNMET or 0)
end

-- A spot on or beside one that an ally has claimed is taken.
function Weighing:of_company(spot)
  local together, cost = self.wishes.apart and TOGETHER or 0, 0
  for _, goal in ipairs(self.taken) do
    local gap = math.min(P.distance(goal, spot.place), P.distance(goal, spot.peek)) / self.me:radii(1)
    cost = cost + together * math.max(1 - gap / APART_WITHIN, 0) + (gap < TAKEN_WITHIN and TAKEN or 0)
  end
  return cost
end

-- It looks in ever wider rings, and casts rays only for a spot that could still win.
return function(terrain, me, query)
  local weighing, chosen = Weighing.new(terrain, me, query), query.current
  local bound = chosen and CLEARLY_BETTER * weighing:cost(chosen, math.huge) - me:radii(MARGIN) or math.huge
  local dearness = query.is_near_me and weighing.toil or FROM_THE_PLACE
  for steps = 0, MOST_RINGS - 1 do
    if math.max(steps - 1, 0) * terrain.spot_grid.size * dearness >= bound then break end
    for _, spot in ipairs(terrain.spot_grid:ring(weighing.near, steps, {})) do
      local cost = weighing:cost(spot, bound)
      if cost < bound then
        chosen, bound = spot, cost
      end
    end
  end
  return chosen
end
