// What is being done on the map, and the way from a gesture to an edit of the text.
import { signal } from "@preact/signals";
import type { GestureRequest, Point } from "../engine";
import { editFile, engine, files, jsonOf, offsetOf, rules as rulesInForce } from "../frame";
import type { Form, Outline, Scene } from "./scene";

export type Gesture = Omit<GestureRequest, "rules">;
export type Thing = { kind: "unit" | "area"; index: number };

export type Tool =
  | { name: "select" }
  | { name: "unit"; side: number; troop: number }
  | { name: "place"; index: number }
  | { name: "area"; terrain: number; form: Form };

export const tool = signal<Tool>({ name: "select" });
export const selected = signal<Thing | null>(null);
/** Where the selected thing is being dragged to. It stays until the map has been drawn again. */
export const dragged = signal<{ by?: Point; facing?: number; outline?: Outline } | null>(null);
/** An area that is being drawn. */
export const sketch = signal<Outline | null>(null);
export const refusal = signal<string | null>(null);

export function takeTool(next: Tool): void {
  tool.value = next;
  sketch.value = null;
  refusal.value = null;
}

async function edit(gestureFor: (scene: Scene) => Gesture | undefined): Promise<Scene | null> {
  const rules = rulesInForce.value;
  const before = files.value;
  const scene = jsonOf<Scene>(await engine.run("scene", { rules }, { files: before }));
  const gesture = scene && gestureFor(scene);
  if (!gesture) return null;
  const result = await engine.run("gesture", { ...gesture, rules }, { files: before });
  refusal.value = result.messages[0]?.text ?? null;
  const change = result.status === "done" && jsonOf<{ first_line: number; last_line: number; text: string }>(result);
  // The text may have been typed in meanwhile.
  if (!change || files.value !== before) return null;
  const from = offsetOf(rules.path, change.first_line, 1);
  const to = offsetOf(rules.path, change.last_line, Number.MAX_SAFE_INTEGER);
  return editFile(rules.path, { from, to, insert: change.text }) ? scene : null;
}

let latest: Promise<unknown> = Promise.resolve();

/** Gestures take turns, each on the scene that the last one left. Gives that scene if the text was changed. */
export function perform(gestureFor: (scene: Scene) => Gesture | undefined): Promise<Scene | null> {
  const done = latest.then(async () => {
    const scene = await edit(gestureFor);
    if (scene === null) dragged.value = null;
    return scene;
  });
  latest = done;
  return done;
}

export function reshape(index: number, change: (outline: Outline) => Outline): void {
  perform(({ areas }) => {
    const area = areas[index];
    if (area === undefined) return undefined;
    const { form, points, size } = change(area);
    return { gesture: "reshape area", index, form, points, size };
  });
}

export function turn(index: number, degrees: number): void {
  perform(({ units }) => ({ gesture: "turn unit", index, facing: (units[index]?.facing ?? 0) + degrees }));
}

/** On a grid a unit faces along a step. */
export const turningStep = (scene: Scene): number => (scene.cell === 0 ? 15 : scene.has_hexes ? 60 : 45);

export async function remove({ kind, index }: Thing): Promise<void> {
  if (await perform(() => ({ gesture: `remove ${kind}`, index }))) selected.value = null;
}

export async function draw(terrain: number, outline: Outline): Promise<void> {
  const before = await perform(() => ({ gesture: "draw area", kind: terrain, ...outline }));
  sketch.value = null;
  if (before === null) return;
  takeTool({ name: "select" });
  selected.value = { kind: "area", index: before.areas.length };
}
