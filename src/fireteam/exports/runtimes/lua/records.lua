-- What the runtime's files have in common. Times are in seconds.

local R = {
  UNKNOWN = 1000000.0, -- What an unknown reading gives. Arithmetic saturates here too.
  AN_INSTANT = 1e-6, -- What a sum of times may be out by.
  ARRIVAL_IN_RADII = 1.25,
}

function R.class()
  local class = {}
  class.__index = class
  return class
end

function R.copy(record)
  local result = {}
  for key, value in pairs(record) do
    result[key] = value
  end
  return result
end

function R.keep_only(list, passes)
  for place = #list, 1, -1 do
    if not passes(list[place]) then table.remove(list, place) end
  end
end

-- The first that passes, and its place.
function R.first(list, passes)
  for place, each in ipairs(list) do
    if passes(each) then return each, place end
  end
  return nil
end

-- The first of those that cost least, and its cost. A cost of nil rules one out.
function R.least(list, cost_of)
  local best, lowest
  for _, each in ipairs(list) do
    local cost = cost_of(each)
    if cost and (not best or cost < lowest) then
      best, lowest = each, cost
    end
  end
  return best, lowest
end

function R.make_noise(body, reach, time)
  if reach > 0 then
    body.shot_at, body.shot_from, body.shot_reach = time, R.copy(body.position), reach
  end
end

return R
