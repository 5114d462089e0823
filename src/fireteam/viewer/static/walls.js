// The level's walls, filed by grid cell, and how far a bot sees between them.

import { TURN } from "./look.js";

const MOST_CELLS_A_SIDE = 256;
const RAYS_IN_A_TURN = 180;
const REFINEMENTS = 4; // Halvings of the gap between two rays that meet different walls.
const [EDGE_X, EDGE_Y, OUT_OF_RANGE] = [-1, -2, -3];

/** How far along a ray a segment is, or Infinity. */
function crossing([x1, y1, x2, y2], x, y, towardX, towardY) {
  const slant = towardX * (y2 - y1) - towardY * (x2 - x1);
  const distance = ((x1 - x) * (y2 - y1) - (y1 - y) * (x2 - x1)) / slant;
  const share = ((x1 - x) * towardY - (y1 - y) * towardX) / slant;
  return distance >= 0 && share >= 0 && share <= 1 ? distance : Infinity;
}

export class Walls {
  constructor(track, width, height) {
    this.width = width;
    this.height = height;
    this.all = Array.from({ length: track.length }, (_, row) => [0, 1, 2, 3].map((at) => track.at(row, at)));
    this.side = Math.min(Math.ceil(Math.sqrt(track.length + 1)), MOST_CELLS_A_SIDE);
    this.size = Math.max(width, height) / this.side;
    this.cells = Array.from({ length: this.side ** 2 }, () => []);
    for (const [index, wall] of this.all.entries()) this.file(index, wall);
  }

  place(value) {
    return Math.min(Math.max(Math.floor(value / this.size), 0), this.side - 1);
  }

  file(index, [x1, y1, x2, y2]) {
    const reach = this.size * Math.hypot(x2 - x1, y2 - y1);
    for (let row = this.place(Math.min(y1, y2)); row <= this.place(Math.max(y1, y2)); row++) {
      for (let column = this.place(Math.min(x1, x2)); column <= this.place(Math.max(x1, x2)); column++) {
        const aside =
          ((column + 0.5) * this.size - x1) * (y2 - y1) - ((row + 0.5) * this.size - y1) * (x2 - x1);
        if (Math.abs(aside) <= reach) this.cells[row * this.side + column].push(index);
      }
    }
  }

  /** What a ray meets first, and how far away. `leaves` are doors' segments. */
  cast(x, y, angle, range, leaves) {
    const [towardX, towardY] = [Math.cos(angle), Math.sin(angle)];
    const hit = { angle, distance: range, what: OUT_OF_RANGE };
    const meet = (distance, what) => {
      if (distance < hit.distance) Object.assign(hit, { distance, what });
    };
    meet((towardX > 0 ? this.width - x : x) / Math.abs(towardX), EDGE_X);
    meet((towardY > 0 ? this.height - y : y) / Math.abs(towardY), EDGE_Y);
    for (const leaf of leaves) meet(crossing(leaf, x, y, towardX, towardY), leaf);
    this.walk(
      x,
      y,
      towardX,
      towardY,
      (index) => meet(crossing(this.all[index], x, y, towardX, towardY), index),
      hit,
    );
    hit.x = x + towardX * hit.distance;
    hit.y = y + towardY * hit.distance;
    return hit;
  }

  /** Visit the walls in each cell along a ray, as far as its hit. */
  walk(x, y, towardX, towardY, visit, hit) {
    let [column, row] = [this.place(x), this.place(y)];
    let toColumn = Math.abs(((column + (towardX > 0)) * this.size - x) / towardX);
    let toRow = towardY === 0 ? Infinity : Math.abs(((row + (towardY > 0)) * this.size - y) / towardY);
    while (column >= 0 && row >= 0 && column < this.side && row < this.side) {
      for (const index of this.cells[row * this.side + column]) visit(index);
      if (Math.min(toColumn, toRow) >= hit.distance) return;
      if (toColumn < toRow) {
        column += Math.sign(towardX);
        toColumn += this.size / Math.abs(towardX);
      } else {
        row += Math.sign(towardY);
        toRow += this.size / Math.abs(towardY);
      }
    }
  }

  /** The outline of all that a bot can see. `rangeAlong` gives the farthest for each angle. */
  cone({ x, y, facing }, halfView, rangeAlong, leaves) {
    const cast = (angle) => this.cast(x, y, angle, rangeAlong(angle), leaves);
    const outline = [{ x, y }, cast(facing - halfView)];
    const reach = (next, depth) => {
      const last = outline.at(-1);
      if (depth > 0 && last.what !== next.what) {
        reach(cast((last.angle + next.angle) / 2), depth - 1);
        reach(next, depth - 1);
      } else outline.push(next);
    };
    const rays = Math.ceil((RAYS_IN_A_TURN * 2 * halfView) / TURN);
    for (let ray = 1; ray <= rays; ray++)
      reach(cast(facing + halfView * ((2 * ray) / rays - 1)), REFINEMENTS);
    return outline;
  }
}
