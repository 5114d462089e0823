-- Throwing a grenade, and getting away from one.

local FOLDER = (...):match("^(.-)[^./]*$")
local P, R = require(FOLDER .. "point"), require(FOLDER .. "records")

local WAYS_OUT = { 0, 35, -35, 70, -70, 105, -105, 140, -140 } -- Degrees.
local EDGE_IN_RADII = 4 -- Within this of the danger, it waits rather than walk on.

-- A safe point that it can run straight to, as nearly straight away from the grenade as may be.
local function way_out(me, danger, safe)
  local away = P.same(danger, me.position) and P.scaled(me.facing, -1) or P.direction(danger, me.position)
  for _, angle in ipairs(WAYS_OUT) do
    local place = P.moved(danger, P.turned(away, math.rad(angle)), safe)
    if me:ask("can_walk", me.position, place) then return place end
  end
  return me:ask("reachable", P.moved(danger, away, safe))
end

local Grenades = R.class()

function Grenades.new(me) return setmetatable({ me = me, burst_at = -math.huge }, Grenades) end

-- Of several, it minds the nearest.
function Grenades:notice(place, bursts_in)
  local me = self.me
  if me.time >= self.burst_at or me:length_to(place) < me:length_to(self.danger) then
    self.danger, self.burst_at, self.refuge = place, me.time + bursts_in, nil
  end
end

-- Until it can, it attacks.
function Grenades:throw(orders)
  local me, rules = self.me, self.me.agent.rules
  if not me:can_throw() then return "attack" end
  orders.throw_at, orders.look_at, orders.fire = me.target.position, me.target.position, false
  me.throw_in = rules.guns[rules.grenade].interval
  return nil
end

-- Whether it knows of a live one, which overrules whatever else it was going to do.
function Grenades:avoid(orders)
  local me, here, danger = self.me, self.me.position, self.danger
  if me.time >= self.burst_at - R.AN_INSTANT then return false end
  local distance, safe = P.distance(here, danger), me.agent.blast_clearance * me.scale
  if not self.refuge and distance < safe - me:radii(1) and me:sees(danger, here) then
    self.refuge = way_out(me, danger, safe + me:radii(1))
  end
  local is_at_the_edge = distance < safe + me:radii(EDGE_IN_RADII)
  if self.refuge then
    orders.destination, orders.pace, orders.crouch, orders.reload = self.refuge, 1, false, false
    orders.look_at, orders.throw_at, orders.unseen_by = nil, nil, nil
    orders.holds_fire = distance < safe - me:radii(2) -- It turns its back, to run at full speed.
  elseif is_at_the_edge and P.dot(P.to(here, orders.destination or here), P.to(here, danger)) > 0 then
    orders.destination = nil
  end
  return true
end

return Grenades
