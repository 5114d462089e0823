-- One member's weapons: rounds, magazines, rates of fire, and how far its shots stray.

local FOLDER = (...):match("^(.-)[^./]*$")
local R = require(FOLDER .. "records")

local Arms = R.class()

function Arms.new(agent, draw)
  local arms = {
    draw = draw or math.random,
    suppressed_until = -math.huge,
    rounds = {},
    spent = {},
    ready_at = {},
    reloaded_at = {},
  }
  setmetatable(arms, Arms):belong_to(agent)
  return arms
end

-- For a change of squad. It keeps what it has of a weapon that it carried before.
function Arms:belong_to(agent)
  self.agent, self.guns = agent, agent.rules.guns
  for weapon, rounds in pairs(agent.loadout) do
    self.rounds[weapon] = self.rounds[weapon] or rounds
  end
end

-- The share that is left.
function Arms:magazine(weapon) return 1 - (self.spent[weapon] or 0) / self.guns[weapon].magazine end
function Arms:is_reloading(weapon, time) return time < (self.reloaded_at[weapon] or -math.huge) - R.AN_INSTANT end
function Arms:ready_in(weapon, time) return (self.ready_at[weapon] or -R.UNKNOWN) - time end
function Arms:can_fire(weapon, time)
  return self:ready_in(weapon, time) <= R.AN_INSTANT and (self.rounds[weapon] or 0) > 0
end

-- Whether it had to. It begins when the weapon would next have been ready.
function Arms:reload(weapon, time)
  if (self.spent[weapon] or 0) == 0 then return false end
  local done_at = math.max(self.ready_at[weapon], time) + self.guns[weapon].reload_time
  self.spent[weapon], self.ready_at[weapon], self.reloaded_at[weapon] = 0, done_at, done_at
  return true
end

-- Whether that emptied the magazine. A shot on the first frame that it could be loses no time.
function Arms:spend(weapon, time, frame)
  local gun, late = self.guns[weapon], -self:ready_in(weapon, time)
  self.ready_at[weapon] = time + math.max(gun.interval, gun.fuse) - (late < frame and late or 0)
  self.rounds[weapon] = self.rounds[weapon] - (self.agent.unlimited[weapon] and 0 or gun.rounds)
  self.spent[weapon] = (self.spent[weapon] or 0) + (gun.magazine < R.UNKNOWN and gun.rounds or 0)
  return self.spent[weapon] + gun.rounds > gun.magazine and self:reload(weapon, time)
end

-- In radians. Moving, near misses and a target that has only just appeared all spoil its aim.
function Arms:aim_error(speed, watched, time)
  local agent = self.agent
  local noise = agent.aim_noise
    + agent.added_aim_noise
    + agent.moving_spread * speed / agent.speed
    + (time < self.suppressed_until and agent.suppressed_spread or 0)
    + agent.settling_spread * math.max(1 - watched / agent.settling_time, 0)
  return math.min(math.rad(noise), math.pi / 2) * (2 * self.draw() - 1)
end

-- In radians, for one pellet.
function Arms:scatter(weapon) return math.rad(self.guns[weapon].spread) * (self.draw() + self.draw() - 1) end

return Arms
