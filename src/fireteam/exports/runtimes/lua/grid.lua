-- Things, listed by the square cells that they touch. Cells count from 0.

local FOLDER = (...):match("^(.-)[^./]*$")
local R = require(FOLDER .. "records")

local MOST_CELLS_A_SIDE = 256
local EMPTY = {}

local Grid = R.class()

function Grid.new(extent, least_size)
  local size = math.max(least_size, math.max(extent.x, extent.y) / MOST_CELLS_A_SIDE)
  local columns, rows = math.floor(extent.x / size) + 1, math.floor(extent.y / size) + 1
  return setmetatable({ size = size, columns = columns, rows = rows, cells = {} }, Grid)
end

function Grid:add(thing, corner, opposite)
  local left, top = self:cell_at(corner)
  local right, bottom = self:cell_at(opposite)
  for row = math.min(top, bottom), math.max(top, bottom) do
    for column = math.min(left, right), math.max(left, right) do
      local cell = self.cells[row * self.columns + column] or {}
      cell[#cell + 1], self.cells[row * self.columns + column] = thing, cell
    end
  end
end

function Grid:cell_at(place)
  local column, row = math.floor(place.x / self.size), math.floor(place.y / self.size)
  return math.min(math.max(column, 0), self.columns - 1), math.min(math.max(row, 0), self.rows - 1)
end

-- nil outside the grid.
function Grid:cell(column, row)
  local is_inside = column >= 0 and column < self.columns and row >= 0 and row < self.rows
  return is_inside and (self.cells[row * self.columns + column] or EMPTY) or nil
end

-- Adds all in the cells that are so many steps from a place's own. None is nearer than one step fewer.
function Grid:ring(place, steps, found)
  local across, down = self:cell_at(place)
  for row = down - steps, down + steps do
    for column = across - steps, across + steps, math.abs(row - down) == steps and 1 or 2 * steps do
      for _, thing in ipairs(self:cell(column, row) or EMPTY) do
        found[#found + 1] = thing
      end
    end
  end
  return found
end

return Grid
