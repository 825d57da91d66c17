import { MousePointer2, RotateCcw, RotateCw, Trash2, Trees, Users, ZoomIn, ZoomOut } from "lucide-preact";
import type { JSX } from "preact";
import { mainPath, showPlace } from "../frame";
import { Button, Select } from "../ui";
import { canFinish, finish } from "./Drawing";
import { remove, selected, type Tool, takeTool, tool, turn, turningStep } from "./gestures";
import type { Form, Scene } from "./scene";

const MOST_ZOOM = 4;

export function Toolbar({ zoom, onZoom }: { zoom: number; onZoom: (zoom: number) => void }): JSX.Element {
  const button = (next: Tool, title: string, icon: typeof Users): JSX.Element => (
    <Button
      kind={tool.value.name === next.name ? "primary" : "quiet"}
      aria-pressed={tool.value.name === next.name}
      icon={icon}
      onClick={() => takeTool(next)}
    >
      {title}
    </Button>
  );
  return (
    <div class="map-tools">
      {button({ name: "select" }, "Move", MousePointer2)}
      {button({ name: "unit", side: 0, troop: 0 }, "Add units", Users)}
      {button({ name: "area", terrain: 0, form: "circle" }, "Draw terrain", Trees)}
      <span class="gap" />
      <Button kind="quiet" icon={ZoomOut} label="Zoom out" disabled={zoom === 1} onClick={() => onZoom(zoom - 1)} />
      <Button
        kind="quiet"
        icon={ZoomIn}
        label="Zoom in"
        disabled={zoom === MOST_ZOOM}
        onClick={() => onZoom(zoom + 1)}
      />
    </div>
  );
}

/** A list whose value is a place in it. The place after the last stands for `none`. */
function Pick({
  label,
  names,
  none,
  value,
  onChange,
}: {
  label: string;
  names: string[];
  none?: string;
  value: number;
  onChange: (place: number) => void;
}): JSX.Element {
  const options = [...names, ...(none ? [none] : [])].map((name, place) => ({
    value: String(place),
    label: name.replaceAll("_", " "),
  }));
  return <Select label={label} options={options} value={String(value)} onChange={(place) => onChange(Number(place))} />;
}

const FORMS: Record<Form, { label: string; advice: string }> = {
  circle: { label: "Circle", advice: "Drag from its middle to its edge." },
  rectangle: { label: "Rectangle", advice: "Drag from one corner to the other." },
  polygon: { label: "Any outline", advice: "Tap each corner, and then Finish." },
  path: { label: "Road or river", advice: "Tap along its course, and then Finish." },
  cells: { label: "Squares or hexes", advice: "Tap each one, and then Finish." },
};

function Selection({ scene }: { scene: Scene }): JSX.Element {
  const thing = selected.value;
  const shown = thing && (thing.kind === "unit" ? scene.units : scene.areas)[thing.index];
  if (!thing || !shown)
    return (
      <p class="faint">
        Drag a unit or an area, and the text follows.{" "}
        <span class="for-keys">By keyboard: Tab to it, the arrows to move, [ and ] to turn.</span>
      </p>
    );
  const about = "side" in shown ? [shown.troop, shown.side] : [shown.terrain ?? "a zone"];
  const { line } = shown;
  return (
    <>
      <p class="gap">
        <b>{shown.name}</b> <span class="faint">{about.filter(Boolean).join(", ")}</span>
      </p>
      {thing.kind === "unit" && (
        <Button icon={RotateCcw} label="Turn left" onClick={() => turn(thing.index, -turningStep(scene))} />
      )}
      {thing.kind === "unit" && (
        <Button icon={RotateCw} label="Turn right" onClick={() => turn(thing.index, turningStep(scene))} />
      )}
      {line !== undefined && (
        <Button
          onClick={() =>
            showPlace({ path: mainPath.value, line, column: 1, endLine: line, endColumn: Number.MAX_SAFE_INTEGER })
          }
        >
          Show in the text
        </Button>
      )}
      <Button icon={Trash2} label={`Remove ${shown.name}`} onClick={() => remove(thing)} />
    </>
  );
}

/** What the tool in hand needs to know. */
export function Options({ scene }: { scene: Scene }): JSX.Element {
  const using = tool.value;
  switch (using.name) {
    case "select":
      return <Selection scene={scene} />;
    case "place":
      return <p>Tap where {scene.units[using.index]?.name} starts.</p>;
    case "unit":
      if (scene.sides.length === 0) return <p>Write a side first, such as: side Blue {"{}"}</p>;
      return (
        <>
          <Pick label="Side" names={scene.sides} value={using.side} onChange={(side) => takeTool({ ...using, side })} />
          <Pick
            label="Troop"
            names={scene.troops}
            none="No troop yet"
            value={using.troop}
            onChange={(troop) => takeTool({ ...using, troop })}
          />
          <p class="faint">Tap where each one stands.</p>
        </>
      );
    case "area": {
      const forms = (Object.keys(FORMS) as Form[]).filter((form) => form !== "cells" || scene.cell > 0);
      return (
        <>
          <Pick
            label="Terrain"
            names={scene.terrains}
            none="A zone or objective"
            value={using.terrain}
            onChange={(terrain) => takeTool({ ...using, terrain })}
          />
          <Select
            label="Shape"
            options={forms.map((value) => ({ value, label: FORMS[value].label }))}
            value={using.form}
            onChange={(form) => takeTool({ ...using, form })}
          />
          {using.form !== "circle" && using.form !== "rectangle" && (
            <Button kind="primary" disabled={!canFinish()} onClick={finish}>
              Finish
            </Button>
          )}
          <p class="faint">{FORMS[using.form].advice}</p>
        </>
      );
    }
  }
}

export function Reserves({ scene }: { scene: Scene }): JSX.Element | null {
  const waiting = scene.units.flatMap((unit, index) => (unit.at ? [] : [{ unit, index }]));
  if (waiting.length === 0) return null;
  return (
    <details class="map-reserves">
      <summary>Not on the table at the start ({waiting.length})</summary>
      {waiting.map(({ unit, index }) => (
        <Button key={index} onClick={() => takeTool({ name: "place", index })}>
          Place {unit.name} ({unit.side})
        </Button>
      ))}
    </details>
  );
}
