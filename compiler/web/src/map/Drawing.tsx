import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { Point } from "../engine";
import { LEAST_POINTS, Shape } from "./Areas";
import { followDrag } from "./drag";
import { draw, perform, sketch, takeTool, tool } from "./gestures";
import { distance, type Form, inPicture, type Outline, onTable, plus, type Scene, stepOf } from "./scene";

/** The radius of a circle that is only tapped, in snapping steps. */
const USUAL_SIZE = 6;

const isDragged = (form: Form): boolean => form === "circle" || form === "rectangle";

function between(form: Form, from: Point, to: Point): Outline {
  return form === "circle" ? { form, points: [from], size: distance(from, to) } : { form, points: [from, to], size: 0 };
}

export function canFinish(): boolean {
  return sketch.value !== null && sketch.value.points.length >= LEAST_POINTS[sketch.value.form];
}

export function finish(): void {
  if (tool.value.name === "area" && sketch.value && canFinish()) draw(tool.value.terrain, sketch.value);
}

async function tap(scene: Scene, at: Point): Promise<void> {
  const using = tool.value;
  const size = USUAL_SIZE * scene.step;
  if (using.name === "unit") {
    perform(() => ({ gesture: "add unit", index: using.side, kind: using.troop, points: [at] }));
  } else if (using.name === "place") {
    if (await perform(() => ({ gesture: "move unit", index: using.index, points: [at] }))) takeTool({ name: "select" });
  } else if (using.name === "area" && isDragged(using.form)) {
    draw(
      using.terrain,
      between(using.form, at, plus(at, using.form === "circle" ? { x: size, y: 0 } : { x: 2 * size, y: size })),
    );
  } else if (using.name === "area") {
    const points = sketch.value?.points ?? [];
    const last = points.at(-1);
    if (last && distance(last, at) <= scene.step) finish();
    else sketch.value = { form: using.form, points: [...points, at], size: size / 2 };
  }
}

/** It lies over the map while something is being added, and takes taps, or the arrow keys and Enter. */
export function Drawing({ scene, middle }: { scene: Scene; middle: Point }): JSX.Element {
  const [cursor, setCursor] = useState(onTable(scene, middle));
  const using = tool.value;
  const form = using.name === "area" && isDragged(using.form) ? using.form : null;
  const press = (event: PointerEvent): void =>
    followDrag(scene, event, {
      onMove: (to, by) => {
        if (form) sketch.value = between(form, { x: to.x - by.x, y: to.y - by.y }, to);
      },
      onDrop: (to) => (form ? finish() : tap(scene, to)),
      onTap: (at) => tap(scene, at),
      onCancel: () => {
        if (form) sketch.value = null;
      },
    });
  const type = (event: KeyboardEvent): void => {
    const step = stepOf(scene, event, true);
    if (step) event.preventDefault();
    if (step) setCursor(plus(cursor, step));
    else if (event.key === "Enter") tap(scene, cursor);
  };
  const { x, y } = inPicture(scene, cursor);
  return (
    // biome-ignore lint/a11y/useSemanticElements: a picture has no button element.
    <g
      role="button"
      tabindex={0}
      aria-label="The table. Move the cross with the arrow keys, and press Enter."
      class={`drawing ${form ? "takes-drags" : ""}`}
      onPointerDown={press}
      onKeyDown={type}
    >
      <rect class="reach" x="-100%" y="-100%" width="300%" height="300%" />
      {sketch.value && <Shape scene={scene} outline={sketch.value} />}
      <path class="cross" d={`M${x - 14} ${y}h28m-14 -14v28`} />
    </g>
  );
}
