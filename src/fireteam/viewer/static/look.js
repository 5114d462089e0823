// Colours and shapes. Sides differ in shape and in lightness, so nobody needs to tell their hues apart.

export const INK = {
  void: "#0b0e13",
  floor: "#171d27",
  grid: "#1d2532",
  solid: "#323c4d",
  wall: "#74849c",
  cover: "#4a4128",
  coverEdge: "#a08c52",
  gap: "#0c2233",
  gapEdge: "#3f7fab",
  place: "#69778c",
  spot: "#6fe3d2",
  blast: "#ffc46b",
  door: "#d9b26a",
  text: "#e8edf4",
  faint: "#8f9bad",
  health: "#58d6a0",
  armour: "#c9d2de",
  hurt: "#ff6b6b",
  accent: "#f0e442",
  weapon: "#d7b8f3",
};

export const FONT = "system-ui, sans-serif";
export const TURN = 2 * Math.PI;

// `reach` makes each shape look about as large as the body's circle.
const SHAPES = [
  { corners: 0, reach: 1 },
  { corners: 4, reach: 1.3 },
  { corners: 3, reach: 1.5 },
  { corners: 4, reach: 1.25, twist: TURN / 8 },
  { corners: 6, reach: 1.12 },
  { corners: 3, reach: 1.5, twist: TURN / 2 },
];
const COLOURS = [
  { colour: "#8fd3ff", fill: "#8fd3ff", number: INK.void },
  { colour: "#f0803c", fill: "#7a2e05", number: INK.text },
  { colour: "#f0e442", fill: "#f0e442", number: INK.void },
  { colour: "#3fc79a", fill: "#084d39", number: INK.text },
  { colour: "#f2b3d9", fill: "#f2b3d9", number: INK.void },
  { colour: "#c9d2de", fill: "#343c49", number: INK.text },
];

export function lookOf(side) {
  const lap = Math.floor(side / SHAPES.length);
  return { ...SHAPES[side % SHAPES.length], ...COLOURS[(side + lap) % COLOURS.length] };
}

function cornersOf(look, x, y, radius) {
  return Array.from({ length: look.corners }, (_, corner) => {
    const angle = (corner / look.corners) * TURN + (look.twist ?? 0);
    return [x + Math.sin(angle) * radius * look.reach, y - Math.cos(angle) * radius * look.reach];
  });
}

export function traceShape(pen, look, x, y, radius) {
  pen.beginPath();
  if (look.corners === 0) pen.arc(x, y, radius, 0, TURN);
  for (const corner of cornersOf(look, x, y, radius)) pen.lineTo(...corner);
  pen.closePath();
}

export function drawBadge(pen, side, number, x, y, radius) {
  const look = lookOf(side);
  traceShape(pen, look, x, y, radius);
  pen.fillStyle = look.fill;
  pen.fill();
  pen.strokeStyle = look.colour;
  pen.lineWidth = 1.5;
  pen.stroke();
  write(pen, String(number), x, y + 0.5, look.number, `700 ${Math.round(radius * 1.3)}px ${FONT}`);
}

export function write(pen, text, x, y, colour, font = `11px ${FONT}`, align = "center") {
  pen.font = font;
  pen.textAlign = align;
  pen.textBaseline = "middle";
  pen.fillStyle = colour;
  pen.fillText(text, x, y);
}

export function line(pen, points, colour, width = 1, dashes = []) {
  pen.beginPath();
  for (const [x, y] of points) pen.lineTo(x, y);
  pen.strokeStyle = colour;
  pen.lineWidth = width;
  pen.setLineDash(dashes);
  pen.stroke();
  pen.setLineDash([]);
}

export function ring(pen, x, y, radius, colour, width = 1) {
  pen.beginPath();
  pen.arc(x, y, radius, 0, TURN);
  pen.strokeStyle = colour;
  pen.lineWidth = width;
  pen.stroke();
}

export function disc(pen, x, y, radius, colour) {
  pen.beginPath();
  pen.arc(x, y, radius, 0, TURN);
  pen.fillStyle = colour;
  pen.fill();
}

export function cross(pen, x, y, reach, colour, width = 2) {
  for (const slope of [reach, -reach]) {
    const ends = [-1, 1].map((way) => [x + way * reach, y + way * slope]);
    line(pen, ends, colour, width);
  }
}

const BADGE_RADIUS = 7.5;
const SVG = "http://www.w3.org/2000/svg";

function svgElement(tag, attributes, ...children) {
  const made = document.createElementNS(SVG, tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
  made.append(...children);
  return made;
}

/** A side's mark, for beside text. */
export function badge(side, number = "") {
  const look = lookOf(side);
  const paint = { fill: look.fill, stroke: look.colour, "stroke-width": 1.5 };
  const shape = look.corners
    ? svgElement("polygon", { ...paint, points: cornersOf(look, 0, 0, BADGE_RADIUS).join(" ") })
    : svgElement("circle", { ...paint, r: BADGE_RADIUS });
  const text = svgElement("text", { fill: look.number }, String(number));
  return svgElement("svg", { class: "badge", viewBox: "-11 -11 22 22", "aria-hidden": true }, shape, text);
}

/** In a free-for-all every bot is its side's first, so it wears the side's number. */
export function numberOf(setting, index) {
  const bot = setting.bots[index];
  return setting.bots.length === setting.sides.length ? bot.side + 1 : bot.number;
}
