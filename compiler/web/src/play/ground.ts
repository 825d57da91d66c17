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
  units: readonly UnitState[],
  point: TablePoint,
  reach: number,
  preferred: readonly (UnitId | null)[],
): { id: UnitId; gap: number } | null {
  const near = units.flatMap((unit, id) => {
    const at = placeOf(unit);
    const distance = at ? gapFromBase(unit, at, point) : Number.POSITIVE_INFINITY;
    const rank = distance - (preferred.includes(id) ? reach / 3 : 0);
    return distance <= reach ? [{ id, gap: distance, rank, width: unit.base.width }] : [];
  });
  return near.sort((one, other) => one.rank - other.rank || one.width - other.width)[0] ?? null;
}
