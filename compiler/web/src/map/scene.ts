// What the engine says stands on the table, as in compiler/ops/ramrod_ops.h. Lengths are in micrometres.
import type { GestureRequest, Point } from "../engine";

export type Form = NonNullable<GestureRequest["form"]>;

export interface Outline {
  form: Form;
  points: readonly Point[];
  /** A circle's radius or a path's width. */
  size: number;
}

export interface Area extends Outline {
  name: string;
  line?: number;
  terrain: string | null;
}

export interface Unit {
  name: string;
  line?: number;
  side: string;
  troop: string | null;
  facing: number;
  width: number;
  /** 0 for a round base. */
  depth: number;
  at?: Point;
  figures: Point[];
}

export interface Scene {
  west: number;
  north: number;
  scale: number;
  is_metric: boolean;
  step: number;
  cell: number;
  has_hexes: boolean;
  sides: string[];
  troops: string[];
  terrains: string[];
  units: Unit[];
  areas: Area[];
}

export const plus = (a: Point, b: Point): Point => ({ x: a.x + b.x, y: a.y + b.y });
export const minus = (a: Point, b: Point): Point => ({ x: a.x - b.x, y: a.y - b.y });
export const distance = (a: Point, b: Point): number => Math.round(Math.hypot(a.x - b.x, a.y - b.y));
export const midway = (a: Point, b: Point): Point => ({
  x: Math.round((a.x + b.x) / 2),
  y: Math.round((a.y + b.y) / 2),
});

export function inPicture(scene: Scene, { x, y }: Point): Point {
  return { x: (x - scene.west) * scene.scale, y: (scene.north - y) * scene.scale };
}

export function onTable(scene: Scene, { x, y }: Point): Point {
  return { x: Math.round(scene.west + x / scene.scale), y: Math.round(scene.north - y / scene.scale) };
}

export function shifted(outline: Outline, by: Point): Outline {
  return { ...outline, points: outline.points.map((point) => plus(point, by)) };
}

/** About where a point is, for a label while it moves. */
export function placeInWords(scene: Scene, point: Point): string {
  const [unit, mark] = scene.is_metric ? [10000, "cm"] : [25400, '"'];
  return [point.x, point.y]
    .map((length) => `${(Math.round(length / scene.step) * scene.step) / unit}${mark}`)
    .join(", ");
}

const ARROWS: Record<string, Point> = {
  ArrowLeft: { x: -1, y: 0 },
  ArrowRight: { x: 1, y: 0 },
  ArrowUp: { x: 0, y: 1 },
  ArrowDown: { x: 0, y: -1 },
};

/** How far an arrow key moves a thing, or undefined for any other key. */
export function stepOf(scene: Scene, event: KeyboardEvent, keepsToCells: boolean): Point | undefined {
  const arrow = ARROWS[event.key];
  const length = keepsToCells && scene.cell > 0 ? scene.cell : scene.step * (event.shiftKey ? 6 : 1);
  return arrow && { x: arrow.x * length, y: arrow.y * length };
}
