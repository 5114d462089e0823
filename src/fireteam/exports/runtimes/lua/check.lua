-- Checks that this copy decides as the simulator did: lua check.lua [vectors.txt]

local folder = arg[0]:match("^(.*[/\\])") or ""
local Belief = dofile(folder .. "belief.lua")
local tactics = dofile(folder .. "tactics.lua")

local GOALS = { [0] = "wait", "scan", "explore", "attack", "move_to", "fetch" }
local SIGNALS = { "alpha", "bravo" }
local PACKS = { "health", "armour" }
local TOLERANCE = 1e-6

-- Reads one vector, and answers for the level from it.
local Row = {}
Row.__index = Row

function Row.new(fields, line, scale, flip)
  return setmetatable({ fields = fields, next_word = line:gmatch("%S+"), scale = scale, flip = flip }, Row)
end

function Row:line_of_sight(start, finish)
  for _, line in ipairs(self.blocked) do
    if Belief:distance(line.start, start) == 0 and Belief:distance(line.finish, finish) == 0 then
      return false
    end
  end
  return true
end

function Row:spot(_, _, in_sight)
  return self.spots[in_sight]
end

function Row:number()
  local digits, power = self.next_word():match("^([^p]*)p?(.*)$")
  return tonumber(digits) * 2 ^ (tonumber(power) or 0)
end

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
  contact.health, contact.age, contact.in_view = self:number(), self:number(), self:number() == 1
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

function Row:belief()
  local me = Belief.new(tactics.agents[self:number() + 1], self, self.scale, self.flip > 0)
  for name, kind in self.fields:gmatch("(%S+):(%S+)") do
    me[name] = self[kind](self)
  end
  for _, signal in ipairs(SIGNALS) do
    me.signal_ages[signal] = self:number()
  end
  for _, weapon in ipairs(tactics.rules.weapons) do
    me.rounds[weapon] = self:number()
  end
  me.enemies, me.allies, me.items = self:list(Row.contact), self:list(Row.contact), self:list(Row.item)
  self.blocked = self:list(Row.line)
  self.spots = { [false] = self:maybe(), [true] = self:maybe() }
  return me
end

function Row:is_near(one, other)
  return one == other or (one and other and Belief:distance(one, other) <= TOLERANCE * self.scale)
end

function Row:agrees()
  local intent = self:belief():decide()
  return intent.goal == GOALS[self:number()]
    and intent.kind == self:kind()
    and self:is_near(intent.point, self:maybe())
    and (intent.target and intent.target.id or -1) == self:number()
    and (intent.signals.alpha and 1 or 0) == self:number()
    and (intent.signals.bravo and 1 or 0) == self:number()
    and self:is_near(intent.rally_point, self:maybe())
end

local next_line = io.lines(arg[1] or folder .. "vectors.txt")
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
