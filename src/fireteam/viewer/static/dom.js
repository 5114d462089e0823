// Making elements. Text only ever goes in as text, so a user's names cannot become markup.

export function element(tag, attributes = {}, ...children) {
  const made = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) made.addEventListener(name.slice(2), value);
    else if (value !== false) made.setAttribute(name, value === true ? "" : value);
  }
  made.append(...children.flat(2).filter((child) => child || child === 0));
  return made;
}

export function setText(node, text) {
  if (node.textContent !== text) node.textContent = text;
}

/** The elements that a template marks with data-part, by name. */
export function partsOf(root) {
  const marked = [...root.querySelectorAll("[data-part]")];
  return Object.fromEntries(marked.map((node) => [node.dataset.part, node]));
}

export function pageData() {
  return JSON.parse(document.getElementById("data").textContent);
}

export function meter(share, kind = "") {
  const width = `width: ${100 * Math.min(Math.max(share, 0), 1)}%`;
  return element("span", { class: `meter ${kind}` }, element("span", { style: width }));
}

function clock(seconds) {
  const tenths = Math.floor(seconds * 10);
  return `${Math.floor(tenths / 600)}:${((tenths % 600) / 10).toFixed(1).padStart(4, "0")}`;
}

export function timeText({ ticksPerSecond }, tick) {
  return clock(tick / ticksPerSecond);
}

/** Fine enough to tell bodies apart, whether lengths are pixels or metres. */
export function lengthText(setting, length) {
  return length.toFixed(Math.max(Math.ceil(-Math.log10(setting.bots[0].radius)), 0));
}

export function placeText(setting, { x, y }) {
  return `${lengthText(setting, x)}, ${lengthText(setting, y)}`;
}

export function listed(names) {
  return [names.slice(0, -1).join(", "), names.at(-1)].filter(Boolean).join(" and ");
}

export function short(number) {
  return String(Number(number.toFixed(Math.abs(number) < 10 ? 2 : 1)));
}
