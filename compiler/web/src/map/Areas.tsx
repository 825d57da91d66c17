import type { JSX } from "preact";
import type { Point } from "../engine";
import { dragged, reshape } from "./gestures";
import { Handle, isSelected, Piece } from "./Piece";
import { type Area, inPicture, midway, type Outline, plus, type Scene, shifted } from "./scene";

export function Shape({ scene, outline }: { scene: Scene; outline: Outline }): JSX.Element {
  const points = outline.points.map((point) => inPicture(scene, point));
  const [first = { x: 0, y: 0 }, second = first] = points;
  const line = `M${points.map(({ x, y }) => `${x} ${y}`).join("L")}`;
  switch (outline.form) {
    case "circle":
      return <circle class="shape" cx={first.x} cy={first.y} r={outline.size * scene.scale} />;
    case "rectangle":
      return <path class="shape" d={`M${first.x} ${first.y}H${second.x}V${second.y}H${first.x}z`} />;
    case "polygon":
      return <path class="shape" d={`${line}z`} />;
    case "path":
      return <path class="band" d={`${line}h0`} stroke-width={outline.size * scene.scale} />;
    case "cells":
      return (
        <path
          class="band"
          d={points.map(({ x, y }) => `M${x} ${y}h0`).join("")}
          stroke-width={scene.cell * scene.scale}
        />
      );
  }
}

interface AreaProps {
  scene: Scene;
  area: Area;
  index: number;
}

export function AreaPiece({ scene, area, index }: AreaProps): JSX.Element {
  const thing = { kind: "area", index } as const;
  return (
    <Piece
      scene={scene}
      thing={thing}
      label={`${area.name}, ${area.terrain ?? "a zone"}`}
      keepsToCells={area.form === "cells"}
      preview={(by) => ({ outline: shifted(area, by) })}
      onMove={(by) => reshape(index, (outline) => shifted(outline, by))}
    >
      <Shape scene={scene} outline={(isSelected(thing) && dragged.value?.outline) || area} />
    </Piece>
  );
}

interface Grip {
  label: string;
  at(outline: Outline): Point | undefined;
  moved(outline: Outline, by: Point): Outline;
  adds?: boolean;
  removed?(outline: Outline): Outline;
}

/** The fewest points that an area of each form can have. */
export const LEAST_POINTS = { circle: 1, rectangle: 2, polygon: 3, path: 2, cells: 1 } as const;

function pointGrip(area: Area, place: number): Grip {
  const others = (outline: Outline): Outline => ({ ...outline, points: outline.points.filter((_, i) => i !== place) });
  return {
    label: `Point ${place + 1} of ${area.name}`,
    at: ({ points }) => points[place],
    moved: (outline, by) => ({ ...outline, points: outline.points.map((at, i) => (i === place ? plus(at, by) : at)) }),
    ...(area.points.length > LEAST_POINTS[area.form] && { removed: others }),
  };
}

function newPointGrip(area: Area, place: number): Grip {
  const at = ({ points }: Outline): Point | undefined => {
    const [from, to] = [points[place], points[(place + 1) % points.length]];
    return from && to && midway(from, to);
  };
  return {
    label: `Add a point to ${area.name} after point ${place + 1}`,
    adds: true,
    at,
    moved: (outline, by) => ({
      ...outline,
      points: outline.points.toSpliced(place + 1, 0, plus(at(outline) ?? by, by)),
    }),
  };
}

/** It lies to the east of a circle's centre, or square to the first stretch of a path. */
function sizeGrip(area: Area): Grip {
  const [from = { x: 0, y: 0 }, to] = area.points;
  const angle = to ? Math.atan2(to.y - from.y, to.x - from.x) + Math.PI / 2 : 0;
  const [across, share] = [{ x: Math.cos(angle), y: Math.sin(angle) }, to ? 0.5 : 1];
  const foot = to ? midway(from, midway(from, to)) : from;
  return {
    label: `${to ? "Width" : "Radius"} of ${area.name}`,
    at: ({ size }) => plus(foot, { x: across.x * size * share, y: across.y * size * share }),
    moved: (outline, by) => ({
      ...outline,
      size: Math.abs(Math.round(outline.size + (by.x * across.x + by.y * across.y) / share)),
    }),
  };
}

function gripsOf(area: Area): Grip[] {
  if (area.form === "circle") return [sizeGrip(area)];
  const places = area.points.map((_, place) => place);
  const gaps = area.form === "polygon" ? places : area.form === "path" ? places.slice(0, -1) : [];
  return [
    ...gaps.map((place) => newPointGrip(area, place)),
    ...(area.form === "path" ? [sizeGrip(area)] : []),
    ...places.map((place) => pointGrip(area, place)),
  ];
}

export function AreaHandles({ scene, area, index }: AreaProps): JSX.Element {
  return (
    <g class={dragged.value ? "dragging" : ""}>
      {gripsOf(area).map(({ label, at, moved, adds = false, removed }) => (
        <Handle
          key={label}
          scene={scene}
          label={label}
          at={at(area) ?? { x: 0, y: 0 }}
          adds={adds}
          keepsToCells={area.form === "cells"}
          preview={(by) => ({ outline: moved(area, by) })}
          onMove={(by) => reshape(index, (outline) => moved(outline, by))}
          onRemove={() => removed && reshape(index, removed)}
        />
      ))}
    </g>
  );
}
