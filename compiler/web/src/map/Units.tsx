import type { JSX } from "preact";
import type { Point } from "../engine";
import { dragged, perform, turn, turningStep } from "./gestures";
import { Handle, isSelected, Piece } from "./Piece";
import { inPicture, minus, placeInWords, plus, type Scene, type Unit } from "./scene";

interface UnitProps {
  scene: Scene;
  unit: Unit;
  index: number;
  at: Point;
}

const STILL = { x: 0, y: 0 };
/** In the picture's units. */
const HANDLE_GAP = 34;

function Base({ scene, unit, at, facing }: Omit<UnitProps, "index"> & { facing: number }): JSX.Element {
  const { x, y } = inPicture(scene, at);
  const [width, depth] = [unit.width * scene.scale, (unit.depth || unit.width) * scene.scale];
  const box = { x: -width / 2, y: -depth / 2, width, height: depth, rx: unit.depth === 0 ? width / 2 : 0 };
  return (
    <g transform={`translate(${x} ${y}) rotate(${facing})`}>
      <rect class="reach" {...box} />
      <rect class="shape" {...box} />
    </g>
  );
}

export function UnitPiece({ scene, unit, index, at }: UnitProps): JSX.Element {
  const thing = { kind: "unit", index } as const;
  const drag = isSelected(thing) ? dragged.value : null;
  const by = drag?.by ?? STILL;
  const label = inPicture(scene, plus(at, by));
  return (
    <Piece
      scene={scene}
      thing={thing}
      label={`${unit.name}, ${unit.side}`}
      keepsToCells
      preview={(moved) => ({ by: moved })}
      onMove={(moved) =>
        perform(({ units }) => ({ gesture: "move unit", index, points: [plus(units[index]?.at ?? at, moved)] }))
      }
      onKey={(key) => (key === "[" || key === "]") && turn(index, (key === "[" ? -1 : 1) * turningStep(scene))}
    >
      {unit.figures.map((figure) => (
        <Base
          key={`${figure.x} ${figure.y}`}
          scene={scene}
          unit={unit}
          at={plus(figure, by)}
          facing={drag?.facing ?? unit.facing}
        />
      ))}
      {drag?.by && scene.cell === 0 && (
        <text x={label.x} y={label.y - HANDLE_GAP}>
          {placeInWords(scene, plus(at, by))}
        </text>
      )}
    </Piece>
  );
}

/** It stands in front of the unit, which turns to face wherever it is dragged. */
export function TurningHandle({ scene, unit, index, at }: UnitProps): JSX.Element | null {
  const reach = (unit.depth || unit.width) / 2 + HANDLE_GAP / scene.scale;
  const ahead = (degrees: number): Point =>
    plus(at, { x: reach * Math.sin((degrees * Math.PI) / 180), y: reach * Math.cos((degrees * Math.PI) / 180) });
  const facingAfter = (by: Point): number => {
    const { x, y } = minus(plus(ahead(unit.facing), by), at);
    return Math.round((Math.atan2(x, y) * 180) / Math.PI / turningStep(scene)) * turningStep(scene);
  };
  if (dragged.value?.by) return null;
  const handle = ahead(dragged.value?.facing ?? unit.facing);
  const [from, to] = [inPicture(scene, at), inPicture(scene, handle)];
  return (
    <>
      <path class="stalk" d={`M${from.x} ${from.y}L${to.x} ${to.y}`} />
      <Handle
        scene={scene}
        at={handle}
        label={`Turn ${unit.name}`}
        preview={(by) => ({ facing: facingAfter(by) })}
        onMove={(by) => perform(() => ({ gesture: "turn unit", index, facing: facingAfter(by) }))}
      />
    </>
  );
}
