// Between the table's micrometres and the picture's units.
import type { TablePoint, UnitId, UnitState } from "../engine/play";
import type { Ground } from "./sitting";

export const gap = (one: TablePoint, other: TablePoint): number => Math.hypot(one.x - other.x, one.y - other.y);

export function inPicture({ west, north, scale }: Ground, { x, y }: TablePoint): TablePoint {
  return { x: (x - west) * scale, y: (north - y) * scale };
}

export function onTable({ west, north, scale }: Ground, { x, y }: TablePoint): TablePoint {
  return { x: Math.round(west + x / scale), y: Math.round(north - y / scale) };
}

export function lengthInWords({ is_metric }: Ground, length: number): string {
  return is_metric ? `${(length / 10000).toFixed(1)}cm` : `${(length / 25400).toFixed(1)}"`;
}

export const placeOf = (unit: UnitState | undefined): TablePoint | null =>
  unit?.presence === "in play" ? unit.at : null;

/** In the picture's units: the scale on which a stack is spread out where there is no grid. */
const STACK_PITCH = 40;

/** Passengers stand in a row beside their carrier, so that each can be seen and pointed at. */
function seatOf(ground: Ground, units: readonly UnitState[], unit: UnitState, at: TablePoint): TablePoint {
  const seat = units.filter(({ carrier }) => carrier === unit.carrier).indexOf(unit);
  return { x: at.x + (0.7 * (seat + 1) * STACK_PITCH) / ground.scale, y: at.y };
}

/** The units that stand in each place, for each of them. Passengers are no part of a stack. */
function stacksOf(units: readonly UnitState[]): (unit: UnitState) => UnitState[] {
  const stacks = new Map<string, UnitState[]>();
  const keyOf = ({ at }: UnitState): string => `${at?.x} ${at?.y}`;
  const stands = (unit: UnitState): boolean => placeOf(unit) !== null && unit.carrier === undefined;
  for (const unit of units.filter(stands)) stacks.set(keyOf(unit), [...(stacks.get(keyOf(unit)) ?? []), unit]);
  return (unit) => (stands(unit) && stacks.get(keyOf(unit))) || [unit];
}

/** A stack's tags go together under its southernmost unit, where its counters cannot cover them. */
export function drawnTags(units: readonly UnitState[]): string[] {
  const stackOf = stacksOf(units);
  return units.map((unit) => {
    const stack = stackOf(unit);
    const downward = Math.cos(((stack[0]?.facing ?? 0) * Math.PI) / 180) < 0 ? stack.toReversed() : stack;
    return downward.at(-1) === unit ? downward.map(({ tag }) => tag).join(" ") : "";
  });
}

/** Where each unit is drawn. Those in one place go one behind another, as on the printed map. */
export function drawnPlaces(ground: Ground, units: readonly UnitState[]): (TablePoint | null)[] {
  const stackOf = stacksOf(units);
  return units.map((unit) => {
    const [at, stack] = [placeOf(unit), stackOf(unit)];
    if (at !== null && unit.carrier !== undefined) return seatOf(ground, units, unit, at);
    if (at === null || stack.length < 2) return at;
    const [last, angle] = [stack.length - 1, ((stack[0]?.facing ?? 0) * Math.PI) / 180];
    const pitch = ground.cell || STACK_PITCH / ground.scale;
    const ahead = (last / 2 - stack.indexOf(unit)) * Math.min(0.4, 0.56 / last) * pitch;
    return { x: at.x + ahead * Math.sin(angle), y: at.y + ahead * Math.cos(angle) };
  });
}

/** From the edge of its base; 0 within it. */
function gapFromBase({ base, facing }: UnitState, centre: TablePoint, point: TablePoint): number {
  if (base.depth === 0) return Math.max(0, gap(centre, point) - base.width / 2);
  const [x, y, angle] = [point.x - centre.x, point.y - centre.y, (facing * Math.PI) / 180];
  const across = Math.abs(x * Math.cos(angle) - y * Math.sin(angle)) - base.width / 2;
  const along = Math.abs(x * Math.sin(angle) + y * Math.cos(angle)) - base.depth / 2;
  return Math.hypot(Math.max(0, across), Math.max(0, along));
}

/** The nearest unit within reach. Where several are as near, one that is `preferred` is taken, and then the smallest. */
export function unitNear(
  ground: Ground,
  units: readonly UnitState[],
  point: TablePoint,
  reach: number,
  preferred: readonly (UnitId | null)[],
): { id: UnitId; gap: number } | null {
  const near = drawnPlaces(ground, units).flatMap((at, id) => {
    const unit = units[id];
    if (!at || !unit) return [];
    const distance = gapFromBase(unit, at, point);
    const rank = distance - (preferred.includes(id) ? reach / 3 : 0);
    return distance <= reach ? [{ id, gap: distance, rank, width: unit.base.width, off: gap(at, point) }] : [];
  });
  return near.sort((one, other) => one.rank - other.rank || one.width - other.width || one.off - other.off)[0] ?? null;
}
