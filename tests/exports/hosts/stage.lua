local Crew, P = require("crew"), require("point")
local FRAME, crew, bodies = 1 / 60, nil, nil

local function bit(holds) return holds and 1 or 0 end

local function update(moves)
  crew:update(FRAME)
  for _, member in ipairs(crew.members) do
    local body, controls = member.body, member.controls
    local barks = member.has_thought and member.orders.bark
    for place, more in ipairs({ #controls.shots, bit(controls.begins_reload), bit(controls.throw_at), bit(barks) }) do
      body.counts[place] = body.counts[place] + more
    end
    if moves then
      body.velocity, body.facing, body.crouching = controls.velocity, controls.facing, controls.crouch
      body.position = P.moved(body.position, body.velocity, FRAME)
    end
  end
end

local function text(place) return place and place.x .. " " .. place.y or "nan nan" end

local function show(member)
  local body, orders, me, target = member.body, member.orders, member.belief, member.orders.intent.target
  return table.concat({
    body.id - 1, me:awareness(), orders.intent.goal, me.role == "" and "-" or me.role,
    text(body.position), text(body.facing), text(target and target.position), text(orders.destination),
    text(orders.station and orders.station.place), target and target.health or 0, bit(target and target.in_view),
    bit(orders.crouch), bit(me.suppressed), table.concat(body.counts, " "),
  }, " ")
end

for line in io.lines("story.txt") do
  local verb, n = line:match("%a+"), {}
  for word in line:gmatch(" (%S+)") do
    n[#n + 1] = tonumber(word)
  end
  local body = n[1] and bodies and bodies[n[1] + 1]
  if verb == "new" then
    math.randomseed(1)
    crew, bodies = Crew.new(require("tactics").agents, n[1] >= 0 and function() return n[1] end or nil), {}
  elseif verb == "member" or verb == "enemy" then
    bodies[#bodies + 1] = { counts = { 0, 0, 0, 0 } }
    crew["add_" .. verb](crew, bodies[#bodies])
  elseif verb == "body" then
    body.position, body.velocity, body.facing = P.new(n[2], n[3]), P.new(n[4], n[5]), P.new(n[6], n[7])
    body.health, body.crouching = n[8], n[9] == 1
  elseif verb == "health" then
    body.health = n[2]
  elseif verb == "run" or verb == "stay" then
    for _ = 1, math.floor(n[1] / FRAME + 0.5) do
      update(verb == "run")
    end
  elseif verb == "shot" then
    crew:shot(body, P.new(n[2], n[3]))
  elseif verb == "hit" then
    crew:hit(body, bodies[n[2] + 1], n[3])
  elseif verb == "grenade" then
    crew:grenade(body, P.new(n[2], n[3]), n[4])
  elseif verb == "noise" then
    crew:noise(P.new(n[1], n[2]), n[3])
  elseif verb == "pickup" then
    table.insert(crew.pickups, { kind = "health", position = P.new(n[1], n[2]) })
  elseif verb == "swap" then
    crew:swap(require("other").agents)
  else
    local lines = {}
    for place, member in ipairs(crew.members) do
      lines[place] = show(member)
    end
    print(table.concat(lines, "|"))
  end
end
