import type { Point } from "../engine";
import { minus, onTable, type Scene } from "./scene";

/** In pixels: a finger wobbles this much in a tap. */
const LEAST_DRAG = 4;

export function pointAt(scene: Scene, event: MouseEvent): Point {
  const picture = (event.currentTarget as Element).closest("svg")?.getScreenCTM()?.inverse();
  return onTable(scene, new DOMPoint(event.clientX, event.clientY).matrixTransform(picture));
}

interface Drag {
  onMove(to: Point, by: Point): void;
  onDrop(to: Point, by: Point): void;
  onTap?(at: Point): void;
  onCancel(): void;
}

/** Follows the pointer that has just been pressed, by mouse, pen or touch. */
export function followDrag(scene: Scene, press: PointerEvent, drag: Drag): void {
  if (press.button !== 0) return;
  press.stopPropagation();
  const element = press.currentTarget as SVGElement;
  const start = pointAt(scene, press);
  const listening = new AbortController();
  let hasMoved = false;
  const listen = (name: "pointermove" | "pointerup" | "pointercancel", act: (event: PointerEvent, at: Point) => void) =>
    element.addEventListener(
      name,
      (event) => {
        if (event.pointerId !== press.pointerId) return;
        if (name !== "pointermove") listening.abort();
        act(event, pointAt(scene, event));
      },
      { signal: listening.signal },
    );
  element.setPointerCapture(press.pointerId);
  listen("pointermove", (event, at) => {
    hasMoved ||= Math.hypot(event.clientX - press.clientX, event.clientY - press.clientY) > LEAST_DRAG;
    if (hasMoved) drag.onMove(at, minus(at, start));
  });
  listen("pointerup", (_event, at) => (hasMoved ? drag.onDrop(at, minus(at, start)) : drag.onTap?.(start)));
  listen("pointercancel", drag.onCancel);
}

/** Browsers heed `touch-action` only on the whole picture, so a finger is kept from scrolling here. */
export function keepFinger(event: TouchEvent): void {
  if ((event.target as Element).closest(".unit, .selected, .handle, .takes-drags")) event.preventDefault();
}
