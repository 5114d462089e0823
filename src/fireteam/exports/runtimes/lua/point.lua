-- Places and directions on the ground. Each is a plain { x, y }, which is never changed.

local P = {}

function P.new(x, y) return { x = x, y = y } end
function P.to(from, to) return P.new(to.x - from.x, to.y - from.y) end
function P.dot(a, b) return a.x * b.x + a.y * b.y end
function P.cross(a, b) return a.x * b.y - a.y * b.x end
function P.same(a, b) return a.x == b.x and a.y == b.y end
function P.length(a) return math.sqrt(P.dot(a, a)) end
function P.scaled(a, factor) return P.new(a.x * factor, a.y * factor) end
function P.squared(a, b) return (b.x - a.x) * (b.x - a.x) + (b.y - a.y) * (b.y - a.y) end
function P.distance(a, b) return math.sqrt(P.squared(a, b)) end
function P.direction(from, to) return P.unit(P.to(from, to)) end
function P.moved(start, along, length) return P.new(start.x + along.x * length, start.y + along.y * length) end
function P.limited(a, most) return P.length(a) <= most and a or P.scaled(P.unit(a), most) end
function P.toward(start, goal, most) return P.moved(start, P.limited(P.to(start, goal), most), 1) end

function P.unit(a)
  local length = P.length(a)
  return P.scaled(a, length > 0 and 1 / length or 0)
end

function P.turned(a, angle)
  local cosine, sine = math.cos(angle), math.sin(angle)
  return P.new(a.x * cosine - a.y * sine, a.x * sine + a.y * cosine)
end

P.ZERO = P.new(0, 0)

return P
