local Belief, Mind, agent = require("belief"), require("mind"), require("tactics").agents[1]
local point, level, orders = Belief.point, { count = 0 }, nil

function level:line_of_sight(_, finish) return finish.y <= 120 end

function level:random_point()
  self.count = self.count + 1
  return point(1000 * self.count, 0)
end

local function text(place) return place and ("%.0f,%.0f"):format(place.x, place.y) or "-" end

local me = Belief.new(agent, level)
me.facing, me.weapon, me.rounds = point(1, 0), "blaster", { blaster = 9, shotgun = 9, railgun = 9 }
local mind = Mind.new(me)
print((agent.name:gsub(".", function(byte) return ("%02x"):format(byte:byte()) end)))
for line in io.lines("story.txt") do
  local verb, n = line:match("%a+"), {}
  for word in line:gmatch("[%d.]+") do
    n[#n + 1] = tonumber(word)
  end
  if verb == "body" then
    me.position, me.health = point(n[1], n[2]), n[3]
  elseif verb == "pass" then
    mind:pass_time(n[1])
  elseif verb == "enemy" then
    mind:notice_enemy({ id = n[1], position = point(n[2], n[3]), age = n[4], in_view = n[5] == 1 })
  elseif verb == "item" then
    mind:notice_item({ id = n[1], kind = "health", position = point(n[2], n[3]) }, n[4] == 1)
  elseif verb == "forget" then
    mind:forget(n[1])
  elseif verb == "hear" then
    mind:hear(orders.intent)
  else
    orders = mind:think()
    local fire = orders.fire and "fire" or "hold"
    print(table.concat({ orders.intent.goal, text(orders.destination), text(orders.look_at), fire, orders.weapon }, " "))
  end
end
