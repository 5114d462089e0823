-- One life of one agent in a crew: its senses, mind, legs and aim, joined to a body.
--
-- Its controls are { velocity, facing, crouch, weapon, shots, throw_at, begins_reload }, with a direction in shots
-- for each bullet or pellet. A 3D game aims up or down by their aim_distance, and aims_low at one who crouches.

local FOLDER = (...):match("^(.-)[^./]*$")
local P, R, Mind = require(FOLDER .. "point"), require(FOLDER .. "records"), require(FOLDER .. "mind")
local Aim, Arms = require(FOLDER .. "aim"), require(FOLDER .. "arms")
local Legs, Senses = require(FOLDER .. "legs"), require(FOLDER .. "senses")

local ELBOW_ROOM_IN_RADII, NEAR_MISS_IN_RADII = 4.4, 4
local NEIGHBOURHOOD_IN_RADII = 8 -- From farther off, nobody can bump into it before it thinks.
local STANDING_PACE = 0.05

local Member = R.class()
local on_hearing = {}

function Member.new(belief, body, radio, parts)
  belief.home, belief.weapon = R.copy(body.position), belief.agent.first_weapon
  local mind, arms = Mind.new(belief), (parts.arms or Arms).new(belief.agent, belief.draw)
  return setmetatable({
    belief = belief,
    body = body,
    mind = mind,
    radio = radio,
    arms = arms,
    senses = (parts.senses or Senses).new(mind, body, radio),
    legs = (parts.legs or Legs).new(body),
    aim = (parts.aim or Aim).new(belief, body, arms),
    controls = { velocity = P.ZERO, facing = body.facing, shots = {} },
    damage = {}, -- That each enemy is known to have taken.
    hurt_at = -R.UNKNOWN,
    health = body.health,
  }, Member)
end

-- Bring the belief's own body up to date.
function Member:feel(time, bodies)
  local me, body, arms = self.belief, self.body, self.arms
  self.mind:pass_time(time - me.time)
  local tracked = self.aim:tracked()
  if tracked then self.mind:notice_enemy(tracked) end
  me.position, me.facing, me.velocity = R.copy(body.position), R.copy(body.facing), R.copy(body.velocity)
  me.health, me.armour, me.crouching = body.health, body.armour or 0, body.crouching or false
  me.hurt_age, me.suppressed = math.min(time - self.hurt_at, R.UNKNOWN), time < arms.suppressed_until
  me.rounds, me.magazine, me.reloading = arms.rounds, arms:magazine(me.weapon), arms:is_reloading(me.weapon, time)
  me.throw_in, self.legs.neighbours = arms:ready_in(me.agent.rules.grenade, time), R.copy(bodies)
  R.keep_only(
    self.legs.neighbours,
    function(each) return each ~= body and each.is_alive and me:is_within(NEIGHBOURHOOD_IN_RADII, each.position) end
  )
  local bystander = R.least(self.legs.neighbours, function(each)
    local stands_by = P.length(each.velocity) < STANDING_PACE * each.speed
      and me:is_within(ELBOW_ROOM_IN_RADII, each.position)
    return stands_by and P.squared(me.position, each.position) or nil
  end)
  me.bystander = bystander and bystander.position
end

function on_hearing:hurt(message) self.damage[message.id] = (self.damage[message.id] or 0) + message.damage end
function on_hearing:item(message) self.mind:notice_item(message.item, message.is_there) end
function on_hearing:call(message) self.mind:hear(message) end

function on_hearing:fell(message)
  self.mind:forget(message.id)
  self.damage[message.id] = nil
end

function on_hearing:sensed(message)
  local enemy, age = message.enemy, self.belief.time - message.sensed_at
  local known = self.belief:enemy_with(enemy.id)
  if not known or age < known.age - R.AN_INSTANT then
    self.mind:notice_enemy({
      id = enemy.id,
      position = enemy.position,
      facing = enemy.facing,
      weapon = enemy.weapon,
      age = age,
    })
  end
end

function Member:listen()
  for message in function() return self.radio:receive(self.body.id, self.belief.time) end do
    on_hearing[message.topic](self, message)
  end
end

function Member:think(ground, bodies)
  local me, controls = self.belief, self.controls
  for _, enemy in ipairs(me.enemies) do
    enemy.health = math.max(me.agent.rules.enemy_health - (self.damage[enemy.id] or 0), 0)
  end
  local orders = self.mind:think()
  local intent = orders.intent
  self.orders, self.has_thought = orders, true
  if next(intent.signals) or intent.rally_point then -- These go by radio even where what it senses is not shared.
    self.radio:send(
      self.body.id,
      { topic = "call", signals = intent.signals, rally_point = intent.rally_point },
      me.time
    )
  end
  me.weapon, self.body.weapon, controls.weapon = orders.weapon, orders.weapon, orders.weapon
  controls.crouch = orders.crouch and me.agent.rules.is_encounter
  controls.begins_reload = orders.reload and self.arms:reload(orders.weapon, me.time) or false
  self.legs:follow(orders, me.agent, ground)
  self.aim:follow(orders, intent.target and R.first(bodies, function(each) return each.id == intent.target.id end))
end

function Member:begin_frame(time)
  self.has_thought, self.controls.shots, self.controls.throw_at, self.controls.begins_reload = false, {}, nil, false
  self.hurt_at, self.health = self.body.health < self.health and time or self.hurt_at, self.body.health
end

function Member:act(time, seconds)
  self.controls.velocity = self.legs:velocity(seconds)
  self.aim:work(self.controls, self.legs.heading, time, seconds)
end

-- A shot that comes near spoils its aim, even if it strikes the wall beside it.
function Member:note_shot(start, finish, time)
  local me, here = self.belief, self.body.position
  local along = P.dot(P.to(start, here), P.direction(start, finish))
  local is_near = along > 0 and P.distance(P.toward(start, finish, along), here) < me:radii(NEAR_MISS_IN_RADII)
  if is_near and me.agent.suppressed_spread > 0 then self.arms.suppressed_until = time + me.agent.suppression_time end
end

function Member:note_being_hit(shooter, time)
  self.hurt_at = time
  if shooter and not shooter.is_ally then self.senses:feel_hit(shooter) end
end

function Member:note_hitting(enemy, damage, time) self:learn({ topic = "hurt", id = enemy.id, damage = damage }, time) end

-- A death is known to those who had the fallen in view, and to the one who last hit it.
function Member:note_death(fallen, time)
  local function is_watched(each) return each.id == fallen.id and each.in_view end
  if fallen.is_ally and R.first(self.belief.allies, is_watched) then
    self.mind:forget(fallen.id)
  elseif not fallen.is_ally and (fallen.last_hit_by == self.body or R.first(self.belief.enemies, is_watched)) then
    self:learn({ topic = "fell", id = fallen.id }, time)
  end
end

function Member:learn(message, time)
  on_hearing[message.topic](self, message)
  self.senses:share(message, time)
end

return Member
