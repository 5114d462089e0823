-- Carrying each member's news to the others, in the scenario's rounds, with its delay and its loss.

local FOLDER = (...):match("^(.-)[^./]*$")
local R = require(FOLDER .. "records")

local Radio = R.class()

function Radio.new(rules, draw) return setmetatable({ rules = rules, draw = draw or math.random, inboxes = {} }, Radio) end
function Radio:tune_in(listener) self.inboxes[listener] = {} end
function Radio:tune_out(listener) self.inboxes[listener] = nil end

function Radio:send(sender, message, time)
  local next_round = math.ceil(time / self.rules.radio_every - R.AN_INSTANT) * self.rules.radio_every
  message.due = next_round + self.rules.radio_delay - R.AN_INSTANT
  for listener, inbox in pairs(self.inboxes) do
    inbox[#inbox + 1] = listener ~= sender and message or nil
  end
end

-- The oldest that has arrived for it, or nil.
function Radio:receive(listener, time)
  local inbox, loss = self.inboxes[listener], self.rules.radio_loss
  while inbox[1] and inbox[1].due <= time do
    local message = table.remove(inbox, 1)
    if loss == 0 or self.draw() >= loss then return message end
  end
  return nil
end

return Radio
