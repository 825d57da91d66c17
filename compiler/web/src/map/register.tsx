// The live map. The picture is the one that is printed, and the shapes over it only take the gestures.
import "./map.css";
import { Map as MapIcon } from "lucide-preact";
import type { JSX } from "preact";
import { useEffect, useMemo, useState } from "preact/hooks";
import { addPane, isShipped, jsonOf, mainPath, projectId, rules, useOperation } from "../frame";
import { Busy, Empty, Notice } from "../ui";
import { AreaHandles, AreaPiece } from "./Areas";
import { Drawing } from "./Drawing";
import { keepFinger } from "./drag";
import { dragged, refusal, selected, takeTool, tool } from "./gestures";
import type { Area, Scene } from "./scene";
import { Options, Reserves, Toolbar } from "./Toolbar";
import { TurningHandle, UnitPiece } from "./Units";

function Handles({ scene }: { scene: Scene }): JSX.Element | null {
  const { kind, index } = selected.value ?? { index: -1 };
  const [unit, area] = [scene.units[index], scene.areas[index]];
  if (kind === "unit" && unit?.at) return <TurningHandle scene={scene} unit={unit} index={index} at={unit.at} />;
  return kind === "area" && area ? <AreaHandles scene={scene} area={area} index={index} /> : null;
}

/** Zones are often large and lie over terrain, which must still be easy to pick up. */
const isZone = (area: Area): number => Number(area.terrain === null);

function Table({
  scene,
  picture,
  zoom,
  isLive,
}: {
  scene: Scene;
  picture: string;
  zoom: number;
  isLive: boolean;
}): JSX.Element {
  const viewBox = /viewBox="([^"]*)"/.exec(picture)?.[1] ?? "";
  const [left = 0, top = 0, width = 1, height = 1] = viewBox.split(" ").map(Number);
  const areas = scene.areas.map((area, index) => ({ area, index })).sort((a, b) => isZone(b.area) - isZone(a.area));
  const deselect = (): void => {
    selected.value = null;
  };
  return (
    <div class={`map-table ${isLive ? "" : "stale"}`} style={{ "--zoom": zoom, "--shape": width / height }}>
      <img src={`data:image/svg+xml,${encodeURIComponent(picture)}`} alt="The scenario's map" draggable={false} />
      {isLive && (
        <svg viewBox={viewBox} aria-label="Units and areas" onPointerDown={deselect} onTouchMove={keepFinger}>
          {areas.map(({ area, index }) => (
            <AreaPiece key={`area ${index}`} scene={scene} area={area} index={index} />
          ))}
          {scene.units.map(
            (unit, index) =>
              unit.at && <UnitPiece key={`unit ${index}`} scene={scene} unit={unit} index={index} at={unit.at} />,
          )}
          {tool.value.name === "select" ? (
            <Handles scene={scene} />
          ) : (
            <Drawing scene={scene} middle={{ x: left + width / 2, y: top + height / 2 }} />
          )}
        </svg>
      )}
    </div>
  );
}

function LiveMap(): JSX.Element {
  const { result, lastGood } = useOperation("scene", { rules: rules.value }, 50);
  const scene = useMemo(() => jsonOf<Scene>(lastGood), [lastGood]);
  const [zoom, setZoom] = useState(1);
  useEffect(() => {
    dragged.value = null;
  }, [result]);
  useEffect(() => {
    takeTool({ name: "select" });
    selected.value = null;
  }, [projectId.value, mainPath.value]);

  if (result === null) return <Busy label="Drawing the map" />;
  if (scene === null)
    return (
      <Empty icon={MapIcon} title={lastGood ? "There is no map" : "The map waits for the text"}>
        <p>
          {lastGood
            ? 'A scenario has one once it has a table, as in board: 48" x 36".'
            : "It is drawn as soon as the mistakes are put right."}
        </p>
      </Empty>
    );
  const isSound = result === lastGood;
  const isLive = isSound && !isShipped(mainPath.value);
  return (
    // biome-ignore lint/a11y/noStaticElementInteractions: Escape puts the tool down, from any control within.
    <div class="live-map" onKeyDown={({ key }) => key === "Escape" && takeTool({ name: "select" })}>
      <Toolbar zoom={zoom} onZoom={setZoom} />
      <div class="map-view">
        <Table scene={scene} picture={lastGood?.answers.svg ?? ""} zoom={zoom} isLive={isLive} />
      </div>
      <div class="map-options">
        {refusal.value && (
          <Notice tone="warning" onClose={() => takeTool(tool.value)}>
            Nothing was changed: {refusal.value}.
          </Notice>
        )}
        {isLive ? (
          <Options scene={scene} />
        ) : (
          <p class="faint">
            {isSound
              ? "This file is only for reading."
              : "This is the map as it last was. Put the text right to go on."}
          </p>
        )}
      </div>
      {isLive && <Reserves scene={scene} />}
    </div>
  );
}

addPane({ id: "map", title: "Map", icon: MapIcon, order: 10, Component: LiveMap });
