// A level's zone, markers and routes. They are drawn quietly, under everything that moves.

import { disc, FONT, INK, line, ring, write } from "./look.js";

const NAME_FONT = `10px ${FONT}`;
const DOT_RADIUS = 2;
const ROOM_FOR_A_NAME = 70; // Pixels.

function drawName(pen, camera, name, x, y) {
  const isAtTheRight = x > camera.toScreen(camera.level.width, 0)[0] - ROOM_FOR_A_NAME;
  write(pen, name, x + (isAtTheRight ? -6 : 6), y - 7, INK.place, NAME_FONT, isAtTheRight ? "right" : "left");
}

export function drawPlaces(pen, camera, { level, zone }) {
  for (const { points, name } of level.routes) {
    const stops = points.map((point) => camera.toScreen(...point));
    pen.globalAlpha = 0.5;
    line(pen, [...stops, stops[0]], INK.place, 1, [8, 4, 2, 4]);
    pen.globalAlpha = 1;
    // Halfway along its first leg, since its stops are often markers with names of their own.
    drawName(pen, camera, name, ...stops[0].map((from, axis) => (from + (stops[1] ?? stops[0])[axis]) / 2));
  }
  for (const { x, y, name } of level.markers) {
    disc(pen, ...camera.toScreen(x, y), DOT_RADIUS, INK.place);
    drawName(pen, camera, name, ...camera.toScreen(x, y));
  }
  drawZone(pen, camera, zone);
}

export function drawZone(pen, camera, zone) {
  if (zone) ring(pen, ...camera.toScreen(zone.x, zone.y), zone.radius * camera.scale, INK.accent, 1.5);
}
