// What an encounter adds to the picture: awareness, weighed spots, grenades, and progress at the zone.

import { short } from "./dom.js";
import { bodySize, colourOf } from "./figures.js";
import { disc, FONT, INK, line, ring, TURN, write } from "./look.js";

const ALERTS = {
  suspicious: { sign: "?", colour: INK.accent },
  fighting: { sign: "!", colour: INK.hurt },
  searching: { sign: "…", colour: INK.armour },
};
const SIGN_RADIUS = 6;
const CLUE_REACH = 5;
const SPOT_RADII = { best: 5, worst: 2 };
const COSTS_WRITTEN = 3;
const LEAST_LABEL_GAP = 30; // Pixels.
const GRENADE_RADIUS = 4;

function arc(pen, x, y, radius, share, colour, width) {
  pen.beginPath();
  pen.arc(x, y, radius, -TURN / 4, (share - 1 / 4) * TURN);
  pen.strokeStyle = colour;
  pen.lineWidth = width;
  pen.stroke();
}

/** A fighter's clue is its enemy, so that is drawn only for the selected bot. */
export function drawClues(view, { bots, alerts }, selected) {
  const { pen, camera } = view;
  for (const { bot, state, clue } of alerts) {
    if (!clue || (state === "fighting" && bot !== selected)) continue;
    const [x, y] = camera.toScreen(clue.x, clue.y);
    const diamond = [0, 1, 2, 3, 4].map((corner) => {
      return [x + CLUE_REACH * Math.cos((corner * TURN) / 4), y + CLUE_REACH * Math.sin((corner * TURN) / 4)];
    });
    pen.globalAlpha = bot === selected ? 0.9 : 0.45;
    line(pen, [camera.toScreen(bots[bot].x, bots[bot].y), [x, y]], ALERTS[state].colour, 1, [1, 5]);
    line(pen, diamond, ALERTS[state].colour, 1.5);
  }
  pen.globalAlpha = 1;
}

export function drawAlerts(view, { bots, alerts }) {
  for (const { bot, state } of alerts.filter((each) => each.state in ALERTS)) {
    const [across, down] = view.camera.toScreen(bots[bot].x, bots[bot].y);
    const reach = bodySize(view, bot) * 1.4;
    const [x, y] = [across + reach + SIGN_RADIUS + 2, down - reach - SIGN_RADIUS];
    disc(view.pen, x, y, SIGN_RADIUS, ALERTS[state].colour);
    write(
      view.pen,
      ALERTS[state].sign,
      x,
      y + (state === "searching" ? -2 : 1),
      INK.void,
      `700 10px ${FONT}`,
    );
  }
}

/** A better spot is larger and brighter. They go by rank, since one hopeless spot would flatten a scale. */
export function drawSpots(view, { weighed, chosen, isInUse }, costsWritten = COSTS_WRITTEN) {
  const { pen, camera } = view;
  const strength = isInUse ? 1 : 0.35;
  const written = [];
  for (const [rank, spot] of weighed.entries()) {
    const merit = 1 - rank / weighed.length;
    const [x, y] = camera.toScreen(spot.x, spot.y);
    pen.globalAlpha = strength * (0.3 + 0.7 * merit);
    disc(pen, x, y, SPOT_RADII.worst + (SPOT_RADII.best - SPOT_RADII.worst) * merit ** 2, INK.spot);
    const hasRoom = written.every(([across, down]) => Math.hypot(across - x, down - y) > LEAST_LABEL_GAP);
    if (rank < costsWritten && hasRoom) {
      write(pen, short(spot.cost), x + 12, y, INK.spot, `10px ${FONT}`, "left");
      written.push([x, y]);
    }
  }
  pen.globalAlpha = strength;
  if (chosen) ring(pen, ...camera.toScreen(chosen.x, chosen.y), SPOT_RADII.best * 2, INK.spot, 2);
  pen.globalAlpha = 1;
}

/** One in flight swells as it rises. One that lies shows its blast, and how much of its fuse is left. */
export function drawGrenades({ pen, camera, setting }, { grenades }) {
  for (const { weapon, burnt, ...place } of grenades) {
    const [x, y] = camera.toScreen(place.x, place.y);
    const flown = Math.min(burnt / setting.flightShare, 1);
    if (flown === 1) {
      const blast = setting.weapons[weapon].modes[0].blast * camera.scale;
      pen.globalAlpha = 0.08;
      disc(pen, x, y, blast, INK.blast);
      pen.globalAlpha = 0.5;
      ring(pen, x, y, blast, INK.blast);
      pen.globalAlpha = 1;
      arc(pen, x, y, 2 * GRENADE_RADIUS, 1 - burnt, INK.blast, 2);
    }
    disc(pen, x, y, GRENADE_RADIUS * (1 + 3 * flown * (1 - flown)), INK.blast);
  }
}

/** How long a zone that is to be reached has been held. */
export function drawProgress(view, { scores }) {
  const { pen, camera, setting } = view;
  const { x, y, radius, seconds } = setting.zone;
  const most = Math.max(...scores);
  const holder = setting.bots.findIndex(({ side }) => side === scores.indexOf(most));
  if (most > 0) {
    const share = Math.min(most / seconds, 1);
    arc(pen, ...camera.toScreen(x, y), radius * camera.scale, share, colourOf(view, holder), 4);
  }
}
