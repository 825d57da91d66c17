import type { ComponentChildren, JSX } from "preact";
import type { Point } from "../engine";
import { followDrag } from "./drag";
import { dragged, remove, selected, type Thing } from "./gestures";
import { inPicture, type Scene, stepOf } from "./scene";

interface MovableProps {
  scene: Scene;
  label: string;
  keepsToCells?: boolean;
  /** What to show while it is dragged, and what to do when it is dropped or an arrow is pressed. */
  preview(by: Point): typeof dragged.value;
  onMove(by: Point): void;
  onRemove?(): void;
  onKey?(key: string): void;
}

function Movable({
  scene,
  label,
  keepsToCells = false,
  preview,
  onMove,
  onRemove,
  onKey,
  ...rest
}: MovableProps & { class: string; onFocus?(): void; onTap?(): void; children: ComponentChildren }): JSX.Element {
  const press = (event: PointerEvent): void => {
    (event.currentTarget as SVGElement).focus({ preventScroll: true });
    followDrag(scene, event, {
      onMove: (_to, by) => {
        dragged.value = preview(by);
      },
      onDrop: (_to, by) => onMove(by),
      onTap: () => rest.onTap?.(),
      onCancel: () => {
        dragged.value = null;
      },
    });
  };
  const type = (event: KeyboardEvent): void => {
    const step = stepOf(scene, event, keepsToCells);
    if (step) event.preventDefault();
    if (step) onMove(step);
    else if (event.key === "Delete" || event.key === "Backspace") onRemove?.();
    else if (event.key === "Enter") rest.onTap?.();
    else onKey?.(event.key);
  };
  return (
    // biome-ignore lint/a11y/useSemanticElements: a picture has no button element.
    <g
      role="button"
      tabindex={0}
      aria-label={label}
      class={rest.class}
      onPointerDown={press}
      onKeyDown={type}
      onFocus={rest.onFocus}
    >
      <title>{label}</title>
      {rest.children}
    </g>
  );
}

export function isSelected({ kind, index }: Thing): boolean {
  return selected.value?.kind === kind && selected.value.index === index;
}

/** A unit or an area, which is selected when it is touched or has the keyboard. */
export function Piece({
  thing,
  children,
  ...rest
}: MovableProps & { thing: Thing; children: ComponentChildren }): JSX.Element {
  return (
    <Movable
      {...rest}
      class={`piece ${thing.kind} ${isSelected(thing) ? "selected" : ""}`}
      onFocus={() => {
        selected.value = thing;
      }}
      onRemove={() => remove(thing)}
    >
      {children}
    </Movable>
  );
}

/** A grip on the selected piece. One that `adds` a point does so when it is only tapped, too. */
export function Handle({ at, adds = false, ...rest }: MovableProps & { at: Point; adds?: boolean }): JSX.Element {
  const { x, y } = inPicture(rest.scene, at);
  return (
    <Movable {...rest} class={adds ? "handle adds" : "handle"} onTap={() => adds && rest.onMove({ x: 0, y: 0 })}>
      <path class="reach" d={`M${x} ${y}h0`} />
      <path class="rim" d={`M${x} ${y}h0`} />
      <path class="middle" d={`M${x} ${y}h0`} />
    </Movable>
  );
}
