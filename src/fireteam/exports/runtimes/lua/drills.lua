-- Drills: the goals that are more than a walk, such as peeking and searching, broken down into orders.
-- Each fills in the orders, and returns nil or a plain goal for the mind to pursue.

local FOLDER = (...):match("^(.-)[^./]*$")
local P, R, Cover = require(FOLDER .. "point"), require(FOLDER .. "records"), require(FOLDER .. "cover")

local WALKING_PACE = 0.5
local LOOK_ROUND_SECONDS = 1.25
local AT_A_STOP, AT_A_CLUE = 2, 5 -- In body radii.
local CREEPING = 0.001 -- Body radii a second.

local Drills = R.class()
local for_goal = {}

function Drills.new(me) return setmetatable({ me = me, cover = Cover.new(me), followed_at = -math.huge }, Drills) end

function Drills:run(orders)
  local intent = orders.intent
  self.cover.orders, self.me.home_facing = orders, self.me.home_facing or self.me.facing
  if intent.goal ~= self.goal or intent.route ~= self.route then
    self.goal, self.route, self.stop, self.patch, self.arrived_at = intent.goal, intent.route, nil, nil, nil
  end
  if for_goal[intent.goal] then return for_goal[intent.goal](self, orders) end
  return intent.goal
end

function for_goal:hold(orders) self.cover:fire_from(self.cover:station_of(orders.intent), self.goal) end
for_goal.peek, for_goal.suppress = for_goal.hold, for_goal.hold

function for_goal:move_to(orders)
  if not next(orders.intent.wishes) then return "move_to" end
  self.cover:take_up(self.cover:station_of(orders.intent), orders.intent.wishes)
  return nil
end

function for_goal:take_cover() self.cover:hide_at(self.cover:station_for({ covered = true }, 0, self.me.position, true)) end
function for_goal:reload(orders)
  orders.reload, orders.crouch = true, self.me.crouching
end

-- From a spot within it if there is one, and otherwise from its middle.
local function take_the_zone(me, cover, orders)
  local station = cover:station_for({ covered = true, in_zone = true }, 0, me.zone, false)
  if math.max(P.distance(me.zone, station.place), P.distance(me.zone, station.peek)) < me.zone_radius then
    cover:fire_from(station, "hold")
  elseif P.distance(me.position, me.zone) > me.zone_radius / 2 then
    orders.destination = me.zone
  else
    cover:watch()
  end
end

-- Guard the zone or take it. With none, a defender holds its ground and anyone else hunts.
function for_goal:play_objective(orders)
  local me, cover = self.me, self.cover
  if not me.has_zone and not me.defending then
    return me.target and me.target.in_view and "attack" or for_goal.investigate(self, orders)
  elseif not me.defending or me.agent.rules.zone_scores then
    take_the_zone(me, cover, orders)
  else
    local wishes = { covered = true, sees_enemy = me.target and true }
    cover:fire_from(cover:station_for(wishes, 0, me.has_zone and me.zone or me.home, false), "hold")
  end
  return nil
end

-- It joins the route at the nearest stop, and walks while it is calm.
function for_goal:patrol(orders)
  local me, stops = self.me, self.me.routes[self.route] or {}
  if #stops == 0 then return "explore" end
  if not stops[self.stop or 0] then
    local nearest = R.least(stops, function(stop) return P.squared(me.position, stop) end)
    self.stop = select(2, R.first(stops, function(stop) return stop == nearest end))
  end
  local stop = me:ask("reachable", stops[self.stop])
  if me:is_within(AT_A_STOP, stop) then
    self.stop = self.stop % #stops + 1 -- After a halt, so that turning back is no jitter.
  else
    orders.destination = stop
  end
  orders.pace = me:awareness() == "calm" and WALKING_PACE or 1
  return nil
end

-- Go to the latest clue and look round. With none left to follow, search.
function for_goal:investigate(orders)
  local me, clue = self.me, self.me:clue()
  if not clue or me:clue_time() <= self.followed_at then return for_goal.search(self, orders) end
  clue = me:ask("reachable", clue)
  local is_in_sight = me:sees(me.position, clue)
  if is_in_sight and me:is_within(AT_A_CLUE, clue) then
    self.arrived_at = self.arrived_at or me.time
    if me.time - self.arrived_at >= LOOK_ROUND_SECONDS then
      self.followed_at, self.arrived_at = me.time, nil
    end
    return "scan"
  end
  self.arrived_at = nil
  orders.destination, orders.look_at = clue, is_in_sight and clue or nil
  orders.pace = me:awareness() == "suspicious" and WALKING_PACE or 1
  return nil
end

-- It halts before it turns back, which is often all that it takes to see the place.
function for_goal:search(orders)
  local me = self.me
  self.patch = me:ask("search_point", me, self.patch)
  if not self.patch then
    return "explore"
  elseif
    P.dot(P.direction(me.position, self.patch), me.velocity) < -me:radii(CREEPING) and me:sees(me.position, self.patch)
  then
    orders.look_at = self.patch
  else
    orders.destination = self.patch
  end
  return nil
end

return Drills
