-- What agents have in common: the play and its roles, who is alive and firing, and where each is going.
--
-- A post is what a squad knows of one member:
--   { luck, is_alive, is_flanking, position, destination, target, fired_age, fired_at }.

local FOLDER = (... or ""):match("^(.-)[^./]*$")
if not ... then -- It was run with dofile.
  package.path = (debug.getinfo(1, "S").source:match("^@(.*[/\\])") or "") .. "?.lua;" .. package.path
end
local R = require(FOLDER .. "records")
local first = R.first

local FIRING_SECONDS = 1 -- An agent counts as firing for this long after it was told to.
local FEW = 8

local function new_post(luck) return { luck = luck, is_alive = false, fired_age = math.huge } end

local function count(posts, passes)
  local total = 0
  for place, post in ipairs(posts) do
    total = total + (passes(post, place) and 1 or 0)
  end
  return total
end

local function is_alive(post) return post.is_alive end
local function is_firing(post) return post.fired_age <= FIRING_SECONDS end

-- At random by weight. The first that holds is then a fair draw of those that do.
local function draw_plays(plays, draw)
  local waiting, order = {}, {}
  for number in ipairs(plays) do
    waiting[number] = number
  end
  while #waiting > 0 do
    local total = 0
    for _, number in ipairs(waiting) do
      total = total + plays[number].weight
    end
    local left = draw() * total
    local _, place = first(waiting, function(number)
      left = left - plays[number].weight
      return left < 0 or total == 0
    end)
    order[#order + 1] = table.remove(waiting, place or #waiting)
  end
  return order
end

-- Each keeps the role of its place, but the last move up to fill those of the fallen.
local function rank_of(posts, own)
  local living = count(posts, is_alive)
  local _, place = first(posts, function(post) return post == own end)
  if place <= living then return place end
  local moving_up = count(posts, function(post, at) return post.is_alive and at > living and at <= place end)
  local _, vacancy = first(posts, function(post)
    moving_up = moving_up - (post.is_alive and 0 or 1)
    return moving_up == 0
  end)
  return vacancy
end

local Squad = {}
Squad.__index = Squad

-- Make one for each game. `draw` gives a random number from 0 up to 1.
function Squad.new(agents, draw)
  local squad = setmetatable({ plays = agents[1].plays, draw = draw or math.random, play = 1, posts = {} }, Squad)
  squad.order = draw_plays(squad.plays, squad.draw)
  for place in ipairs(agents) do
    squad.posts[place] = new_post(squad.draw())
  end
  return squad
end

-- For each life. It takes its agent's post, or another if that is filled.
function Squad:join(me)
  local post = self.posts[me.agent.place + 1]
  if post.is_alive then post = first(self.posts, function(each) return not each.is_alive end) end
  if not post then
    post = new_post(self.draw())
    self.posts[#self.posts + 1] = post
  end
  post.is_alive = true
  me.squad, me.post, me.luck, me.draw = self, post, post.luck, self.draw
end

-- When it falls.
function Squad:leave(me)
  for place, post in ipairs(self.posts) do
    if post == me.post then self.posts[place] = new_post(post.luck) end
  end
  me.squad, me.post = nil, nil
end

-- The first who is alive calls the play for all. If none holds, the last one stands.
function Squad:brief(me)
  local allies, plays = self:allies_of(me), self.plays
  me.allies_alive, me.allies_firing = #allies, count(allies, is_firing)
  if #plays == 0 then return end
  if me.post == first(self.posts, is_alive) then
    local function holds(number) return not plays[number].condition or plays[number].condition(me) end
    self.play = first(self.order, holds) or self.play
  end
  local play = plays[self.play]
  local role = play.roles[(rank_of(self.posts, me.post) - 1) % #play.roles + 1]
  if role ~= me.role then me.kept_until = -math.huge end
  me.play, me.role = play.name, role
end

-- It also takes back an order to fire, if too many allies are firing at that target.
function Squad:report(me, orders)
  local post, intent = me.post, orders.intent
  post.position, post.destination = me.position, orders.destination or me.position
  post.target = intent.target and intent.target.id
  post.is_flanking = intent.wishes.flanks_enemy or intent.wishes.cuts_off
  orders.fire = orders.fire and self:takes_a_turn(me)
end

-- If few enough of its allies are firing at its target, it counts as firing from now on.
function Squad:takes_a_turn(me)
  local post = me.post
  if
    count(self:allies_of(me), function(ally) return is_firing(ally) and ally.fired_at == post.target end)
    >= me.agent.most_firing
  then
    return false
  end
  post.fired_age, post.fired_at = 0, post.target
  return true
end

-- Looking for a better spot is slow, so a large squad waits this many times longer, and out of step.
function Squad:patience() return #self.posts <= FEW and 1 or 1 + (#self.posts / FEW - 1) * self.draw() end

function Squad:allies_of(me)
  local allies = {}
  for _, post in ipairs(self.posts) do
    if post.is_alive and post ~= me.post then allies[#allies + 1] = post end
  end
  return allies
end

function Squad:allies_after(me, enemy)
  return count(self:allies_of(me), function(ally) return ally.target == enemy end)
end

-- Where the ally is who is nearest to a threat, of those who are not flanking it.
function Squad:nearest_pinning(me, threat)
  local nearest = R.least(
    self:allies_of(me),
    function(ally) return ally.position and not ally.is_flanking and me:distance(threat, ally.position) or nil end
  )
  return nearest and nearest.position
end

return Squad
