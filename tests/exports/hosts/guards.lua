-- The host of test_drills.py. Its own lengths are twice the story's, and its y points up.

local Belief, Mind, Squad = require("belief"), require("mind"), require("squad")
local agents = require("tactics").agents
local level, squad, minds, mind = {}, nil, {}, nil

local function point(x, y) return Belief.point(2 * x, -2 * y) end
local function tenths(length) return ("%d"):format(math.floor(length * 5 + 0.5)) end
local function text(place) return place and tenths(place.x) .. "," .. tenths(-place.y) or "-" end

function level:line_of_sight(start, finish) return (start.y < -100) == (finish.y < -100) end
function level:random_point() return point(0, 0) end
function level:shelters(place) return place.x == 20 end

function level:search_point()
  self.count = self.count + 1
  return point(100 * self.count, 0)
end

function level:best_spot(query)
  local words = { "ask", tenths(query.wished_range), text(query.near), text(query.threat), text(query.front) }
  words[#words + 1] = text(query.current and query.current.place)
  for _, place in ipairs(query.taken) do
    words[#words + 1] = text(place)
  end
  self.asked = table.concat(words, " ")
  if query.near.x > 100 then
    return nil
  end
  return query.wishes.range and { place = point(20, 51), peek = point(20, 49) }
    or { place = point(10, 0), peek = point(10, 0) }
end

local function spawn(place)
  local me = Belief.new(agents[place + 1], level, 2, false)
  me.facing, me.weapon, me.rounds = Belief.point(1, 0), "rifle", { rifle = 9, shotgun = 9, grenade = 1 }
  me.zone, me.zone_radius = point(18, 4), 6
  squad:join(me)
  minds[place] = Mind.new(me)
  return minds[place]
end

local function describe(orders)
  local words = { orders.intent.role, text(orders.destination), text(orders.look_at) }
  local function add(word) words[#words + 1] = word or nil end
  for _, flag in ipairs({ "fire", "crouch", "reload", "unseen" }) do
    add(orders[flag] and flag)
  end
  add(orders.pace < 1 and "walk")
  add(orders.weapon ~= "rifle" and orders.weapon)
  add(orders.bark)
  add(orders.throw_at and "throw " .. text(orders.throw_at))
  add(level.asked)
  level.asked = nil
  return table.concat(words, " ")
end

for line in io.lines("story.txt") do
  local verb, n = line:match("%S+"), {}
  for word in line:gmatch(" (%S+)") do
    n[#n + 1] = tonumber(word)
  end
  if verb == "new" then
    level.count, squad = 0, Squad.new(agents, function() return n[1] end)
    for place = 0, 3 do
      spawn(place)
    end
    mind = minds[0]
  elseif verb == "as" then
    mind = minds[n[1]]
  elseif verb == "rise" then
    mind = spawn(n[1])
  elseif verb == "fall" then
    squad:leave(minds[n[1]].belief)
  elseif verb == "at" then
    mind.belief.position = point(n[1], n[2])
  elseif verb == "door" then
    mind.belief.markers.door = point(n[1], n[2])
  elseif verb == "pass" then
    for _, each in pairs(minds) do
      each:pass_time(n[1])
    end
  elseif verb == "enemy" then
    mind:notice_enemy({ id = n[1], position = point(n[2], n[3]), health = n[1], in_view = n[4] == 1 })
  elseif verb == "suspect" then
    mind:suspect(point(n[1], n[2]))
  elseif verb == "grenade" then
    mind:notice_grenade(point(n[1], n[2]), n[3])
  elseif verb == "think" then
    print(describe(mind:think()))
  elseif type(mind.belief[verb]) == "boolean" then
    mind.belief[verb] = n[1] == 1
  else
    mind.belief[verb] = n[1]
  end
end
