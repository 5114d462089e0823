// Dragging to pan, the wheel or a pinch to zoom, and a click to pick.

const DRAG_PIXELS = 4;
const WHEEL_ZOOM = 1.002;

function spanOf(pointers) {
  const [one, other] = pointers.values();
  return {
    gap: Math.max(Math.hypot(one[0] - other[0], one[1] - other[1]), 1),
    middle: [(one[0] + other[0]) / 2, (one[1] + other[1]) / 2],
  };
}

/** `wantsWheel` may leave the wheel to the page around the canvas. */
export function steerCamera({ canvas, camera }, { onChange, onPan, onClick, wantsWheel }) {
  const pointers = new Map();
  let press = null;
  const drag = (event) => {
    const [across, down] = [event.offsetX - press.across, event.offsetY - press.down];
    press.isDrag ||= Math.hypot(across, down) > DRAG_PIXELS;
    if (!press.isDrag) return;
    camera.lookAt(press.x - across / camera.scale, press.y - down / camera.scale);
    onPan();
  };
  const pinch = (event) => {
    const before = spanOf(pointers);
    pointers.set(event.pointerId, [event.offsetX, event.offsetY]);
    const { gap, middle } = spanOf(pointers);
    camera.zoomBy(gap / before.gap, ...middle);
    onChange();
  };
  canvas.addEventListener("pointerdown", (event) => {
    const [across, down] = [event.offsetX, event.offsetY];
    pointers.set(event.pointerId, [across, down]);
    press = pointers.size === 1 ? { across, down, x: camera.x, y: camera.y, isDrag: false } : null;
    canvas.setPointerCapture(event.pointerId);
  });
  canvas.addEventListener("pointermove", (event) => {
    if (!pointers.has(event.pointerId)) return;
    if (press) drag(event);
    if (pointers.size === 2) pinch(event);
    else pointers.set(event.pointerId, [event.offsetX, event.offsetY]);
  });
  for (const name of ["pointerup", "pointercancel"]) {
    canvas.addEventListener(name, (event) => {
      if (name === "pointerup" && press && !press.isDrag) onClick(event.offsetX, event.offsetY);
      pointers.delete(event.pointerId);
      press = null;
    });
  }
  canvas.addEventListener("wheel", (event) => {
    if (!wantsWheel(event)) return;
    event.preventDefault();
    camera.zoomBy(WHEEL_ZOOM ** -event.deltaY, event.offsetX, event.offsetY);
    onChange();
  });
}
