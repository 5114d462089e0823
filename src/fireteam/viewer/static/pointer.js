// Dragging to pan, the wheel to zoom, and a click to pick.

const DRAG_PIXELS = 4;
const WHEEL_ZOOM = 1.002;

/** `wantsWheel` may leave the wheel to the page around the canvas. */
export function steerCamera({ canvas, camera }, { onChange, onPan, onClick, wantsWheel }) {
  let press = null;
  canvas.addEventListener("pointerdown", (event) => {
    press = { across: event.offsetX, down: event.offsetY, x: camera.x, y: camera.y, isDrag: false };
    canvas.setPointerCapture(event.pointerId);
  });
  canvas.addEventListener("pointermove", (event) => {
    if (!press) return;
    const [across, down] = [event.offsetX - press.across, event.offsetY - press.down];
    press.isDrag ||= Math.hypot(across, down) > DRAG_PIXELS;
    if (!press.isDrag) return;
    camera.lookAt(press.x - across / camera.scale, press.y - down / camera.scale);
    onPan();
  });
  canvas.addEventListener("pointerup", (event) => {
    if (press && !press.isDrag) onClick(event.offsetX, event.offsetY);
    press = null;
  });
  canvas.addEventListener("pointercancel", () => {
    press = null;
  });
  canvas.addEventListener("wheel", (event) => {
    if (!wantsWheel()) return;
    event.preventDefault();
    camera.zoomBy(WHEEL_ZOOM ** -event.deltaY, event.offsetX, event.offsetY);
    onChange();
  });
}
