// The replay's keyboard.

const ACTIONS = {
  " ": "toggle",
  ",": "stepBack",
  ".": "step",
  ArrowLeft: "back",
  ArrowRight: "forward",
  ArrowUp: "faster",
  ArrowDown: "slower",
  Home: "start",
  End: "end",
  "+": "zoomIn",
  "=": "zoomIn",
  "-": "zoomOut",
  0: "fit",
  "[": "lastBot",
  "]": "nextBot",
  Escape: "deselect",
};
// By position, as in live play.
const SHIFTED_ACTIONS = {
  ArrowLeft: "lastMark",
  ArrowRight: "nextMark",
  KeyW: "panUp",
  KeyA: "panLeft",
  KeyS: "panDown",
  KeyD: "panRight",
};
// The keys that a focused control needs for itself.
const CLAIMS = {
  "button, summary, [type=checkbox]": [" "],
  select: [" ", "ArrowUp", "ArrowDown", "Home", "End"],
  ".details": ["ArrowUp", "ArrowDown"],
};

function isClaimed({ target, key }) {
  return Object.entries(CLAIMS).some(([control, keys]) => keys.includes(key) && target.matches(control));
}

/** A player that has the page to itself takes its keys wherever the focus is. */
export function listenToKeys(root, isEmbedded, switches, act) {
  (isEmbedded ? root : document.documentElement).addEventListener("keydown", (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey || event.defaultPrevented || isClaimed(event)) return;
    const action = (event.shiftKey && SHIFTED_ACTIONS[event.code]) || ACTIONS[event.key];
    const layer = switches.find((input) => input.dataset.key === event.key.toLowerCase());
    if (action) act(action);
    else if (layer) layer.click();
    else return;
    event.preventDefault();
  });
  keepKeysAfterClicks(root);
}

/** Whoever clicks a control expects Space to play next, and not to press that control again. */
function keepKeysAfterClicks(root) {
  let isPointing = false;
  const note = (event) => {
    isPointing = event.type === "pointerdown";
  };
  for (const name of ["pointerdown", "keydown"]) root.addEventListener(name, note, { capture: true });
  for (const name of ["click", "change"]) {
    root.addEventListener(name, ({ target }) => {
      const isChoosing = name === "click" && target.closest("select");
      if (isPointing && !isChoosing) root.focus({ preventScroll: true });
    });
  }
}
