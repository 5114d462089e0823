-- One member's sight, hearing and touch, which tell its mind. If it shares, it passes that on.

local FOLDER = (...):match("^(.-)[^./]*$")
local P, R = require(FOLDER .. "point"), require(FOLDER .. "records")

-- Each multiplies its notice time.
local AT_NO_DISTANCE, AT_THE_EDGE_OF_VIEW, OF_ONE_WHO_CROUCHES = 0.1, 2, 2
local WARINESS = { calm = 1, suspicious = 0.5, fighting = 0.25, searching = 0.25 }
local HALF_NOTICED = 0.5 -- From here on, a glimpse makes it suspicious.
local FADING = 0.5 -- What is left of a glimpse after each look that misses.
local QUIET_PACE = 0.55 -- Up to this share of top speed, steps make no sound.
local GUESSED_RANGE = 0.5 -- Of the distance that counts as far.
local SHORT_OF_A_WALL = 0.9
local UNDERFOOT_IN_RADII = 3

local Senses = R.class()

function Senses.new(mind, body, radio)
  return setmetatable({
    mind = mind,
    me = mind.belief,
    body = body,
    radio = radio,
    sensed_at = -math.huge,
    noticing = {}, -- For each enemy, it grows to 1 while that is in sight.
    felt = {}, -- For each enemy that has just hit it, where from.
    found = {}, -- The fallen allies that it has seen.
  }, Senses)
end

function Senses:sense_bodies(bodies)
  for _, other in ipairs(bodies) do
    if other ~= self.body then self:sense(other) end
  end
  self.felt, self.sensed_at = {}, self.me.time
end

function Senses:sense(other)
  if not other.is_alive then
    self:find_fallen(other)
  elseif self:is_in_view(other) and (other.is_ally or self:has_noticed(other)) then
    local sighting = { id = other.id, age = 0, in_view = true, weapon = other.weapon }
    for _, field in ipairs({ "position", "facing", "velocity" }) do
      sighting[field] = R.copy(other[field])
    end
    self:report(other, sighting)
  else
    self:listen(other)
    if self.felt[other.id] then self:guess_shooter(other.id, self.felt[other.id]) end
  end
end

-- It learns of one that its side threw, or that has landed in view or at its feet.
function Senses:sense_grenades(grenades)
  local me = self.me
  for _, each in ipairs(grenades) do
    local is_found = me:is_within(UNDERFOOT_IN_RADII, each.position) or self:can_see(each.position)
    if me.time < each.bursts_at and (each.is_ours or (is_found and me.time >= each.lands_at)) then
      self.mind:notice_grenade(each.position, each.bursts_at - me.time)
    end
  end
end

function Senses:sense_pickups(pickups)
  local me, thought_there = self.me, {}
  for _, item in ipairs(me.items) do
    thought_there[item.id] = item.back_in <= 0
  end
  for id, each in ipairs(pickups) do
    local is_there = each.is_there ~= false
    if thought_there[id] ~= is_there and (me.agent.knows_items or self:can_see(each.position)) then
      local item = { id = id, kind = each.kind, position = each.position }
      self.mind:notice_item(item, is_there)
      self:share({ topic = "item", item = item, is_there = is_there }, me.time)
    end
  end
end

function Senses:share(message, time)
  if self.me.agent.shares then self.radio:send(self.body.id, message, time) end
end

function Senses:feel_hit(shooter) self.felt[shooter.id] = self.me.agent.feels_hits and R.copy(shooter.position) or nil end

function Senses:can_see(place)
  local me, distance = self.me, P.distance(self.me.position, place)
  local is_ahead = P.dot(P.to(me.position, place), me.facing) >= me.agent.view_cosine * distance
  return is_ahead and distance <= me.agent.view_distance and me:sees(me.position, place)
end

-- Low cover blocks sight both ways.
function Senses:is_in_view(other)
  local me = self.me
  local is_in_view = self:can_see(other.position)
    and not (other.crouching and me:ask("shelters", other.position, me.position))
    and not (me.crouching and me:ask("shelters", me.position, other.position))
  if not is_in_view and self.noticing[other.id] then self.noticing[other.id] = self.noticing[other.id] * FADING end
  return is_in_view
end

function Senses:has_noticed(enemy)
  local me = self.me
  if me.agent.notice_time == 0 or me:enemy_with(enemy.id) then
    self.noticing[enemy.id] = nil
    return true
  end
  local needed = me.agent.notice_time * self:difficulty(enemy) * WARINESS[me:awareness()]
  local noticing = (self.noticing[enemy.id] or 0) + me.agent.think_every / needed
  self.noticing[enemy.id] = noticing
  if noticing >= HALF_NOTICED and noticing < 1 then self.mind:suspect(R.copy(enemy.position)) end
  return noticing >= 1
end

-- 1 for one who stands straight ahead, at the distance that the scenario calls far.
function Senses:difficulty(enemy)
  local me, offset = self.me, P.to(self.me.position, enemy.position)
  local aside = math.min((1 - P.dot(P.unit(offset), me.facing)) / (1 - math.max(me.agent.view_cosine, -1)), 1)
  local by_distance = AT_NO_DISTANCE + (1 - AT_NO_DISTANCE) * P.length(offset) / me.agent.rules.far_distance
  return by_distance * (1 + (AT_THE_EDGE_OF_VIEW - 1) * aside) * (enemy.crouching and OF_ONE_WHO_CROUCHES or 1)
end

-- A shot drowns its steps.
function Senses:listen(other)
  local me, pace = self.me, P.length(other.velocity) / other.speed
  local is_shot = other.shot_at and other.shot_at >= self.sensed_at - R.AN_INSTANT
  local steps = pace > QUIET_PACE and not other.crouching and pace * other.footstep_range or 0
  local place, reach =
    is_shot and other.shot_from or other.position, (is_shot and other.shot_reach or steps) * me.agent.hearing
  if
    reach > 0
    and P.distance(me.position, place) < reach + me.agent.radius
    and self:can_place(other, is_shot, place)
  then
    self:report(other, { id = other.id, position = R.copy(place), age = is_shot and me.time - other.shot_at or 0 })
  end
end

-- A calm one cannot place an enemy's noise, and a suspicious one places shots but not steps.
function Senses:can_place(maker, is_shot, place)
  local state = self.me:awareness()
  local is_vague = self.me.agent.notice_time > 0 and (state == "calm" or (state == "suspicious" and not is_shot))
  if is_vague and (is_shot or not maker.is_ally) then self.mind:suspect(R.copy(place)) end
  return maker.is_ally or not is_vague
end

-- Its direction is known, and its distance is a guess.
function Senses:guess_shooter(shooter, fired_from)
  local me, known = self.me, self.me:enemy_with(shooter)
  if (known and known.age < me.time - self.sensed_at) or P.same(fired_from, me.position) then return end
  local toward = P.direction(me.position, fired_from)
  local guess = known and P.distance(me.position, known.position) or GUESSED_RANGE * me.agent.rules.far_distance
  guess = math.min(guess, SHORT_OF_A_WALL * me:ask("distance_to_wall", me.position, toward))
  self:note_enemy({ id = shooter, position = P.moved(me.position, toward, guess), age = me.hurt_age })
end

function Senses:find_fallen(other)
  if
    other.is_ally
    and not self.found[other.id]
    and self.me.agent.rules.is_encounter
    and self:can_see(other.position)
  then
    self.found[other.id] = true
    self.mind:suspect(R.copy(other.position))
  end
end

function Senses:report(other, contact)
  if other.is_ally then
    self.found[other.id] = nil
    self.mind:notice_ally(contact)
  else
    self:note_enemy(contact)
  end
end

function Senses:note_enemy(enemy)
  if self.mind:notice_enemy(enemy) then
    self:share({ topic = "sensed", enemy = enemy, sensed_at = self.me.time - enemy.age }, self.me.time)
  end
end

return Senses
