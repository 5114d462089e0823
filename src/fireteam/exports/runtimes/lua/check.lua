-- Checks that this copy decides as the simulator did: lua check.lua [NAME]

local folder, name = arg[0]:match("^(.*[/\\])") or "", arg[1] or "tactics"
package.path = folder .. "?.lua;" .. package.path
local Belief, Squad, tactics = require("belief"), require("squad"), require(name)

local GOALS = {
  "wait",
  "scan",
  "explore",
  "attack",
  "move_to",
  "fetch",
  "take_cover",
  "peek",
  "suppress",
  "hold",
  "investigate",
  "search",
  "patrol",
  "throw",
  "reload",
  "play_objective",
  "fight",
}
local WISHES = { "covered", "sees_enemy", "range", "flanks_enemy", "cuts_off", "apart" }
local MANNERS = {
  "unseen",
  "crouched",
  "holding_fire",
  "at_nearest",
  "at_weakest",
  "at_threat",
  "at_allies_target",
  "dodging",
}
local SIGNALS = { "alpha", "bravo" }
local PACKS = { "health", "armour" }
local TOLERANCE = 1e-6

-- Reads one vector, and answers for the level from it.
local Row = {}
Row.__index = Row

function Row.new(fields, line, scale, flip)
  return setmetatable({ fields = fields, next_word = line:gmatch("%S+"), scale = scale, flip = flip }, Row)
end

local function has_line(lines, start, finish)
  for _, line in ipairs(lines) do
    if Belief:distance(line.start, start) == 0 and Belief:distance(line.finish, finish) == 0 then return true end
  end
  return false
end

function Row:line_of_sight(start, finish) return not has_line(self.blocked, start, finish) end
function Row:shelters(place, threat) return has_line(self.sheltered, place, threat) end

function Row:spot(_, _, in_sight) return self.spots[in_sight] end

function Row:number()
  local digits, power = self.next_word():match("^([^p]*)p?(.*)$")
  return tonumber(digits) * 2 ^ (tonumber(power) or 0)
end

function Row:text()
  return self.next_word():gsub("..", function(hex) return string.char(tonumber(hex, 16)) end):sub(2)
end

function Row:flag() return self:number() == 1 end
function Row:length() return self:number() * self.scale end
function Row:direction() return Belief.point(self:number(), self:number() * self.flip) end
function Row:point() return Belief.point(self:length(), self:length() * self.flip) end
function Row:maybe() return self:number() == 1 and self:point() or nil end
function Row:line() return { start = self:point(), finish = self:point() } end
function Row:item() return { kind = self:kind(), position = self:point(), distance = self:length() } end

function Row:kind()
  local weapons, number = tactics.rules.weapons, self:number() + 1
  return weapons[number] or PACKS[number - #weapons]
end

function Row:contact()
  local contact = { id = self:number(), position = self:point(), facing = self:direction() }
  contact.health, contact.armour, contact.age, contact.in_view =
    self:number(), self:number(), self:number(), self:flag()
  contact.weapon, contact.bot = self:kind(), contact.id
  return contact
end

function Row:list(read)
  local list = {}
  for place = 1, self:number() do
    list[place] = read(self)
  end
  return list
end

function Row:read_squad(me)
  local squad = me.squad
  squad.play, me.role, me.kept_until = self:number() + 1, self:text(), self:number()
  for place = 1, #squad.order do
    squad.order[place] = self:number() + 1
  end
  for _, post in ipairs(squad.posts) do
    post.is_alive, post.fired_age, post.target = self:flag(), self:flag() and 0 or math.huge, self:number()
  end
end

function Row:belief()
  local me = Belief.new(tactics.agents[self:number() + 1], self, self.scale, self.flip > 0)
  Squad.new(tactics.agents):join(me)
  for field, kind in self.fields:gmatch("(%S+):(%S+)") do
    me[field] = self[kind](self)
  end
  for _, signal in ipairs(SIGNALS) do
    me.signal_ages[signal] = self:number()
  end
  for _, weapon in ipairs(tactics.rules.weapons) do
    me.rounds[weapon] = self:number()
  end
  me.enemies, me.allies, me.items = self:list(Row.contact), self:list(Row.contact), self:list(Row.item)
  self.blocked, self.sheltered = self:list(Row.line), self:list(Row.line)
  self.spots = { [false] = self:maybe(), [true] = self:maybe() }
  self:read_squad(me)
  return me
end

function Row:is_near(one, other)
  return one == other or (one and other and Belief:distance(one, other) <= TOLERANCE * self.scale)
end

function Row:are_flags(set, names)
  local mask = 0
  for bit, each in ipairs(names) do
    mask = mask + (set[each] and 2 ^ (bit - 1) or 0)
  end
  return mask == self:number()
end

function Row:agrees()
  local intent = self:belief():decide()
  if intent.play ~= self:text() or intent.role ~= self:text() or intent.is_kept ~= self:flag() then return false end
  return intent.is_kept
    or intent.goal == GOALS[self:number() + 1]
      and intent.kind == self:kind()
      and self:is_near(intent.point, self:maybe())
      and self:are_flags(intent.wishes, WISHES)
      and math.abs(intent.wished_range - self:length()) <= TOLERANCE * self.scale
      and self:are_flags(intent.manners, MANNERS)
      and (intent.route or "") == self:text()
      and math.abs(intent.kept_for - self:number()) <= TOLERANCE
      and (intent.target and intent.target.id or -1) == self:number()
      and (intent.signals.alpha or false) == self:flag()
      and (intent.signals.bravo or false) == self:flag()
      and self:is_near(intent.rally_point, self:maybe())
      and (intent.bark or "") == self:text()
end

local next_line = io.lines(folder .. (name == "tactics" and "" or name .. ".") .. "vectors.txt")
local expected, agreed, number = tonumber(next_line():match("(%d+)%s*$")), 0, 2
local fields = next_line()
for line in next_line do
  number = number + 1
  -- Each decision is tried as it is, and in a game with other units whose y points up.
  if Row.new(fields, line, 1, 1):agrees() and Row.new(fields, line, 1 / 32, -1):agrees() then
    agreed = agreed + 1
  else
    print(("line %d: another decision"):format(number))
  end
end
print(("%d of %d decisions agree"):format(agreed, expected))
os.exit(agreed == expected and 0 or 1)
