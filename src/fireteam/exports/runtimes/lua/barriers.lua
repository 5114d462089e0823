-- Line segments that stop a ray.

local FOLDER = (...):match("^(.-)[^./]*$")
local P, R = require(FOLDER .. "point"), require(FOLDER .. "records")

local Barriers = R.class()

function Barriers.new(grid) return setmetatable({ grid = grid }, Barriers) end
function Barriers:add(start, finish) self.grid:add({ start = start, span = P.to(start, finish) }, start, finish) end
function Barriers:is_clear(start, finish) return self:trace(start, finish) == 1 end

-- The share of the way at which a ray leaves a column or a row.
local function exit_from(cell, size, start, way)
  return way == 0 and math.huge or ((way > 0 and cell + 1 or cell) * size - start) / way
end

-- The share of the way that a ray gets, which is 1 if nothing stops it. It goes cell by cell.
function Barriers:trace(start, finish)
  local grid, across, down, share = self.grid, finish.x - start.x, finish.y - start.y, 1
  local column, row = grid:cell_at(start)
  while grid:cell(column, row) do
    for _, segment in ipairs(grid:cell(column, row)) do
      local x, y, span = segment.start.x - start.x, segment.start.y - start.y, segment.span
      local slant = across * span.y - down * span.x -- Parallel lines give no number, and fail.
      local along, reached = (x * down - y * across) / slant, (x * span.y - y * span.x) / slant
      if along >= 0 and along <= 1 and reached >= 0 and reached < share then share = reached end
    end
    local exit_x, exit_y = exit_from(column, grid.size, start.x, across), exit_from(row, grid.size, start.y, down)
    if share <= math.min(exit_x, exit_y) then
      break
    elseif exit_x < exit_y then
      column = column + (across > 0 and 1 or -1)
    else
      row = row + (down > 0 and 1 or -1)
    end
  end
  return share
end

return Barriers
