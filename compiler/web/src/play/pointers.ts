// Turns the pointers on an element into taps, drags, pans and pinches.
import type { Point } from "../engine";
import type { Camera } from "./camera";
import { gap } from "./ground";

/** In pixels: a finger wobbles this much in a tap. */
const LEAST_DRAG = 6;

export interface Drag {
  move(to: Point): void;
  drop(at: Point): void;
  cancel(): void;
}

/** Points are in the picture's units. */
export interface Handlers {
  tap(at: Point): void;
  /** With null, the drag pans. */
  startDrag(from: Point): Drag | null;
}

export function followPointers(element: HTMLElement, camera: Camera, handlers: Handlers, signal: AbortSignal): void {
  const pointers = new Map<number, Point>();
  let pressed: Point | null = null;
  let drag: Drag | null = null;

  const pixelOf = (event: MouseEvent): Point => {
    const { left, top } = element.getBoundingClientRect();
    return { x: event.clientX - left, y: event.clientY - top };
  };
  const abandon = (): void => {
    drag?.cancel();
    [drag, pressed] = [null, null];
  };

  function press(event: PointerEvent): void {
    if (event.button !== 0) return;
    element.setPointerCapture(event.pointerId);
    pointers.set(event.pointerId, pixelOf(event));
    if (pointers.size === 1) pressed = pixelOf(event);
    else abandon();
  }

  function move(event: PointerEvent): void {
    const [from, to] = [pointers.get(event.pointerId), pixelOf(event)];
    if (!from || (pressed && gap(pressed, to) < LEAST_DRAG)) return;
    if (pressed) drag = handlers.startDrag(camera.inPicture(pressed));
    pressed = null;
    pointers.set(event.pointerId, to);
    const other = [...pointers.values()].find((pointer) => pointer !== to);
    if (drag) drag.move(camera.inPicture(to));
    else camera.pan({ x: (to.x - from.x) / pointers.size, y: (to.y - from.y) / pointers.size });
    if (other && gap(from, other) > 0)
      camera.magnify(gap(to, other) / gap(from, other), { x: (to.x + other.x) / 2, y: (to.y + other.y) / 2 });
  }

  function release(event: PointerEvent): void {
    if (!pointers.delete(event.pointerId)) return;
    if (event.type === "pointercancel") abandon();
    if (pressed) handlers.tap(camera.inPicture(pressed));
    drag?.drop(camera.inPicture(pixelOf(event)));
    [drag, pressed] = [null, null];
  }

  function spin(event: WheelEvent): void {
    event.preventDefault();
    const pixels = event.deltaY * (event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : 30);
    camera.magnify(Math.exp(-pixels * (event.ctrlKey ? 0.01 : 0.002)), pixelOf(event));
  }

  element.addEventListener("pointerdown", press, { signal });
  element.addEventListener("pointermove", move, { signal });
  element.addEventListener("pointerup", release, { signal });
  element.addEventListener("pointercancel", release, { signal });
  element.addEventListener("wheel", spin, { signal, passive: false });
}
