-- A squad at work in your game, with its senses, radio, spots, routes and aim.
--
-- On each frame, bring the bodies up to date, call update, and carry out each member's controls.
-- Tell it of shots, hits and grenades as they happen. All is in the lengths of the squad's level.
--
-- A body is { position, velocity, facing, health }, and perhaps `armour`, `crouching` and `weapon`. With no health
-- left, it has fallen. The crew adds fields of its own. A pickup is { kind, position, is_there }.

local FOLDER = (... or ""):match("^(.-)[^./]*$")
if not ... then -- It was run with dofile.
  package.path = (debug.getinfo(1, "S").source:match("^@(.*[/\\])") or "") .. "?.lua;" .. package.path
end
local P, R, terrain_of = require(FOLDER .. "point"), require(FOLDER .. "records"), require(FOLDER .. "terrain")
local Belief, Ground = require(FOLDER .. "belief"), require(FOLDER .. "ground")
local Member, Radio, Squad = require(FOLDER .. "member"), require(FOLDER .. "radio"), require(FOLDER .. "squad")

local THINK_TOGETHER = 4 -- A larger crew takes turns, which spreads its work over the frames.
local ALLIES_AT_A_LOOK = 8
local ROUND_TIME = 1 / 64
local BURST_SECONDS = 0.05
local FLIGHT_SHARE = 0.4 -- Of a grenade's fuse.

local Crew = R.class()

-- `parts` may hold a class of your own for ground, radio, senses, arms, legs or aim.
function Crew.new(agents, draw, parts)
  local crew = setmetatable({ time = 0, score_lead = 0, round_at = 0, last_id = 0 }, Crew)
  crew.draw, crew.parts = draw or math.random, parts or {}
  crew.members, crew.pickups = {}, {} -- Only those who are alive are members.
  crew.bodies, crew.grenades, crew.waiting = {}, {}, {}
  crew.radio = (crew.parts.radio or Radio).new(agents[1].rules, crew.draw)
  crew:swap(agents)
  return crew
end

-- Play another squad from now on. Members keep what they know and carry.
function Crew:swap(agents)
  self.agents, self.rules, self.squad = agents, agents[1].rules, Squad.new(agents, self.draw)
  self.radio.rules, self.zone = self.rules, P.new(self.rules.zone_x, self.rules.zone_y)
  local terrain = terrain_of(self.rules.terrain)
  if not self.ground or self.ground.terrain ~= terrain then
    self.ground = (self.parts.ground or Ground).new(terrain, self.draw)
  end
  for _, body in ipairs(self.bodies) do
    self:give_figures(body)
  end
  for _, member in ipairs(self.members) do
    member.belief:become(self:agent_of(member.body), self.ground)
    member.arms:belong_to(member.belief.agent)
    self:enlist(member.belief)
  end
end

-- Bodies take the squad's agents in the order in which they are added.
function Crew:add_member(body)
  body.is_ally, body.place = true, 0
  while R.first(self.bodies, function(each) return each.is_ally and each.place == body.place end) do
    body.place = body.place + 1
  end
  self:add(body)
end

function Crew:add_enemy(body)
  body.is_ally = false
  self:add(body)
end

function Crew:remove(body)
  if body.is_alive then self:fall(body) end
  R.keep_only(self.bodies, function(each) return each ~= body end)
end

function Crew:update(seconds)
  for _, body in ipairs(self.bodies) do
    if body.is_alive and body.health <= 0 then
      self:fall(body)
    elseif not body.is_alive and body.health > 0 then
      self:rise(body)
    end
  end
  for _, member in ipairs(self.members) do
    member:begin_frame(self.time)
  end
  self:take_turns()
  for _, member in ipairs(self.members) do
    if member.orders then member:act(self.time, seconds) end
  end
  local time = self.time + seconds
  local rounded = math.floor(time / ROUND_TIME + 0.5) * ROUND_TIME -- So that 60 frames are not a hair short of a second.
  self.time = math.abs(time - rounded) < R.AN_INSTANT and rounded or time
end

-- An enemy's shot, which is heard, and which spoils the aim of those whom it comes near.
function Crew:shot(shooter, finish)
  if shooter.is_ally then return end
  local gun = self.rules.guns[shooter.weapon or ""] or self.rules.guns[self.rules.enemy_weapon]
  R.make_noise(shooter, gun.sound_range, self.time - R.AN_INSTANT)
  for _, member in ipairs(self.members) do
    member:note_shot(shooter.position, finish, self.time)
  end
end

-- By either side. The shooter may be nil. A blast tells nothing of where its thrower is.
function Crew:hit(shooter, victim, damage)
  victim.last_hit_by = shooter
  local is_a_blast = R.first(
    self.grenades,
    function(each) return math.abs(each.bursts_at - self.time) < BURST_SECONDS end
  )
  for _, member in ipairs(self.members) do
    if member.body == victim then
      member:note_being_hit(not is_a_blast and shooter or nil, self.time)
    elseif member.body == shooter and not victim.is_ally then
      member:note_hitting(victim, damage, self.time)
    end
  end
end

-- As it is thrown, by either side.
function Crew:grenade(thrower, lands_at, fuse)
  local thrown = { position = R.copy(lands_at), is_ours = thrower and thrower.is_ally }
  thrown.lands_at, thrown.bursts_at = self.time + FLIGHT_SHARE * fuse, self.time + fuse
  self.grenades[#self.grenades + 1] = thrown
end

-- Any other sound. It makes those in reach suspicious.
function Crew:noise(place, reach)
  for _, member in ipairs(self.members) do
    if P.distance(member.body.position, place) < reach * member.belief.agent.hearing then
      member.mind:suspect(R.copy(place))
    end
  end
end

function Crew:add(body)
  self.last_id = self.last_id + 1
  body.id, self.bodies[#self.bodies + 1] = self.last_id, body
  self:give_figures(body)
end

function Crew:agent_of(body) return self.agents[body.place % #self.agents + 1] end

function Crew:give_figures(body)
  body.speed = body.is_ally and self:agent_of(body).speed or self.rules.enemy_speed
  body.footstep_range = body.is_ally and self:agent_of(body).footstep_range or self.rules.enemy_footstep_range
end

function Crew:rise(body)
  body.is_alive = true
  if body.is_ally then
    local belief = Belief.new(self:agent_of(body), self.ground)
    belief.time = self.time
    self:enlist(belief)
    self.members[#self.members + 1] = Member.new(belief, body, self.radio, self.parts)
    self.radio:tune_in(body.id)
  end
end

function Crew:enlist(belief)
  belief.zone, belief.zone_radius = self.zone, self.rules.zone_radius
  belief.map_center = P.scaled(self.ground.terrain.extent, 0.5)
  self.squad:join(belief)
end

function Crew:fall(body)
  body.is_alive = false
  for _, member in ipairs(self.members) do
    if member.body == body then
      self.squad:leave(member.belief)
      self.radio:tune_out(body.id)
    else
      member:note_death(body, self.time)
    end
  end
  for _, members in ipairs({ self.members, self.waiting }) do
    R.keep_only(members, function(each) return each.body ~= body end)
  end
end

function Crew:take_turns()
  local period, time = self.agents[1].think_every, self.time
  if #self.waiting == 0 and time >= self.round_at - R.AN_INSTANT then
    self.round_at = math.max(self.round_at, time - period) + period
    self.waiting, self.round_size = R.copy(self.members), #self.members
    self.round = (self.round or 0) + 1
    R.keep_only(self.grenades, function(each) return each.bursts_at > time - BURST_SECONDS end)
  end
  while #self.waiting > 0 and #self.waiting >= ((self.round_at - time) / period - R.AN_INSTANT) * self.round_size do
    local thinkers = {}
    for place = 1, math.min(THINK_TOGETHER, #self.waiting) do
      thinkers[place] = table.remove(self.waiting, 1)
    end
    self:think(thinkers)
  end
end

-- All sense before any listens, so that with no delay they hear each other at once.
function Crew:think(thinkers)
  local is_ours, is_theirs = self:is_in_the_zone(true), self:is_in_the_zone(false)
  for _, member in ipairs(thinkers) do
    member:feel(self.time, self.bodies)
    member.senses:sense_bodies(self:sought())
    member.senses:sense_grenades(self.grenades)
    member.senses:sense_pickups(member.belief.agent.collects_items and self.pickups or {})
  end
  for _, member in ipairs(thinkers) do
    local me = member.belief
    me.score_lead, me.objective_held, me.objective_lost =
      self.score_lead, is_ours and not is_theirs, is_theirs and not is_ours
    member:listen()
    member:think(self.ground, self.bodies)
  end
end

-- For this side or the other. Its defenders hinder nobody.
function Crew:is_in_the_zone(is_ally)
  local rules = self.rules
  return rules.has_zone
    and (rules.zone_scores or is_ally ~= rules.defending)
    and nil
      ~= R.first(
        self.bodies,
        function(each)
          return each.is_alive and each.is_ally == is_ally and P.distance(each.position, self.zone) <= rules.zone_radius
        end
      )
end

-- Every enemy, but of a large crew only a share in each round, since all look for all.
function Crew:sought()
  local shares, sought = math.ceil(#self.members / ALLIES_AT_A_LOOK), R.copy(self.bodies)
  R.keep_only(sought, function(body) return not body.is_ally or (body.id + self.round) % shares == 0 end)
  return sought
end

return Crew
