// What is drawn over the map: the counters, and all that the engine says of moves, ranges, arcs and sight.
import type { JSX } from "preact";
import { useMemo } from "preact/hooks";
import type { PlacesAnswer, TablePoint, UnitAnswer, UnitState } from "../engine/play";
import { drawnPlaces, drawnTags, gap, inPicture, lengthInWords, placeOf } from "./ground";
import type { Pointing } from "./pointing";
import type { Ground, Sitting } from "./sitting";
import { useQuery } from "./useQuery";

export interface MarkProps {
  sitting: Sitting;
  pointing: Pointing;
  ground: Ground;
}

/** In the picture's units: how far an arc is drawn for a unit with no range. */
const SHORT_ARC = 90;

function Line({
  ground,
  from,
  to,
  kind,
}: {
  ground: Ground;
  from: TablePoint;
  to: TablePoint;
  kind: string;
}): JSX.Element {
  const [start, end] = [inPicture(ground, from), inPicture(ground, to)];
  return <path class={`play-line ${kind}`} d={`M${start.x} ${start.y}L${end.x} ${end.y}`} />;
}

/** It keeps its size on the screen, whatever the zoom. */
function Label({ at, text }: { at: TablePoint; text: string }): JSX.Element {
  return (
    <text class="play-label" x={at.x} y={at.y} dy="-0.6em">
      {text}
    </text>
  );
}

function Counter({
  sitting,
  ground,
  unit,
  at,
  kind,
}: Omit<MarkProps, "pointing"> & { unit: UnitState; at: TablePoint; kind: string }): JSX.Element {
  const { x, y } = inPicture(ground, at);
  const [width, depth] = [unit.base.width, unit.base.depth || unit.base.width].map(
    (side) => Math.max(12, side * ground.scale) + 6,
  ) as [number, number];
  const __html = sitting.counters[unit.counter ?? ""] ?? "";
  const { name, tag, facing, carrier, is_hidden, base } = unit;
  const pose = `${unit.at?.x} ${unit.at?.y} ${facing}`;
  // A tap changes one or two counters, and the rest are passed over.
  return useMemo(
    () => (
      <g
        class={`play-counter ${kind} ${is_hidden ? "hiding" : ""}`}
        style={{
          translate: `${x}px ${y}px`,
          scale: carrier === undefined ? undefined : "0.6",
          "--width": width,
          "--depth": depth,
        }}
        data-name={name}
        data-pose={pose}
      >
        <g class="play-base" style={{ rotate: `${facing}deg` }}>
          <rect
            class="play-halo"
            x={-width / 2}
            y={-depth / 2}
            width={width}
            height={depth}
            rx={base.depth === 0 ? width : 3}
          />
          {/* The engine draws it, and it holds none of the author's text. */}
          <g dangerouslySetInnerHTML={{ __html }} />
        </g>
        <text class="play-tag">{tag}</text>
      </g>
    ),
    [x, y, width, depth, kind, __html, name, tag, pose, carrier, is_hidden, base.depth],
  );
}

/** Passengers go on top, and under them a round base, as it is most likely to be a general's among his men. */
const layerOf = ({ carrier, base }: UnitState): number => (carrier !== undefined ? 1 : -Math.sign(base.depth));

export function Counters({ sitting, pointing, ground }: MarkProps): JSX.Element {
  const question = sitting.question.value;
  const choice = question?.kind === "choice" ? question : null;
  const acting = sitting.isShowing.value ? sitting.lines.value.at(-1)?.unit : choice?.unit_id;
  const kindOf = (id: number): string =>
    [
      id === acting && "acting",
      id === pointing.selected.value && "selected",
      choice?.options.some(({ unit }) => unit === id) && "offered",
    ]
      .filter(Boolean)
      .join(" ");
  const units = sitting.position.value?.units ?? [];
  const [places, tags] = useMemo(() => [drawnPlaces(ground, units), drawnTags(units)] as const, [ground, units]);
  const inOrder = [...units.entries()].sort(([, one], [, other]) => layerOf(one) - layerOf(other));
  return (
    <g>
      {inOrder.map(([id, unit]) => {
        const [at, tagged] = [places[id], { ...unit, tag: tags[id] ?? "" }];
        return at && <Counter key={id} sitting={sitting} ground={ground} unit={tagged} at={at} kind={kindOf(id)} />;
      })}
    </g>
  );
}

/** Where the unit may go. */
export function Places({ sitting, ground }: MarkProps): JSX.Element | null {
  const question = sitting.question.value;
  const isOfPoint = question?.kind === "choice" && question.of === "point" && sitting.activity.value === null;
  const places = useQuery<PlacesAnswer>(sitting, isOfPoint ? { query: "places" } : null);
  const outline = useMemo(() => {
    const side = (places?.spacing ?? 0) * ground.scale * (ground.cell > 0 ? 0.86 : 1.02);
    const shape = ground.has_hexes
      ? `m${-side / 2} 0a${side / 2} ${side / 2} 0 1 0 ${side} 0a${side / 2} ${side / 2} 0 1 0 ${-side} 0`
      : `m${-side / 2} ${-side / 2}h${side}v${side}h${-side}z`;
    return places?.points
      .map((point) => inPicture(ground, point))
      .map(({ x, y }) => `M${x} ${y}${shape}`)
      .join("");
  }, [places, ground]);
  return outline ? <path class="play-places" d={outline} /> : null;
}

/** The ranges, arcs and sight of the unit that is selected, or else of the one that is acting. */
export function Reach({ sitting, pointing, ground }: MarkProps): JSX.Element | null {
  const question = sitting.question.value;
  const acting = question?.kind === "choice" ? question.unit_id : null;
  const id =
    pointing.proposal.value?.target === undefined
      ? (pointing.selected.value ?? acting)
      : (acting ?? pointing.selected.value);
  const units = sitting.position.value?.units ?? [];
  const [unit, at] = [units[id ?? -1], placeOf(units[id ?? -1])];
  const reach = useQuery<UnitAnswer>(sitting, id !== null && at ? { query: "unit", unit: id } : null);
  if (!unit || !at || reach === null) return null;
  const centre = inPicture(ground, at);
  const bands = reach.weapons
    .flatMap(({ bands }) => bands)
    .flatMap(({ name, to }) => (to ? [{ name, radius: to * ground.scale }] : []));
  const longest = Math.max(SHORT_ARC, ...bands.map(({ radius }) => radius));
  const out = (degrees: number, radius: number): TablePoint => {
    const angle = ((unit.facing + degrees) * Math.PI) / 180;
    return { x: centre.x + radius * Math.sin(angle), y: centre.y - radius * Math.cos(angle) };
  };
  return (
    <g>
      {reach.arcs.map((arc) => {
        const [left, right] = [out(-arc, longest), out(arc, longest)];
        const rim = `A${longest} ${longest} 0 ${Number(arc > 90)} 1 ${right.x} ${right.y}`;
        return <path key={arc} class="play-arc" d={`M${centre.x} ${centre.y}L${left.x} ${left.y}${rim}z`} />;
      })}
      {bands.map(({ name, radius }, index) => (
        <g key={index}>
          <circle class="play-range" cx={centre.x} cy={centre.y} r={radius} />
          <Label at={out(index % 2 === 0 ? 20 : -20, radius)} text={name} />
        </g>
      ))}
      {reach.enemies.map(({ unit: enemy, is_seen }) => {
        const to = placeOf(units[enemy]);
        return to && is_seen && <Line key={enemy} ground={ground} from={at} to={to} kind="sight" />;
      })}
    </g>
  );
}

function Measure({
  ground,
  from,
  to,
  kind,
}: {
  ground: Ground;
  from: TablePoint;
  to: TablePoint;
  kind: string;
}): JSX.Element {
  const [start, end] = [inPicture(ground, from), inPicture(ground, to)];
  return (
    <g>
      <Line ground={ground} from={from} to={to} kind={kind} />
      <Label at={{ x: (start.x + end.x) / 2, y: (start.y + end.y) / 2 }} text={lengthInWords(ground, gap(from, to))} />
    </g>
  );
}

/** The move or shot that is proposed or being shown, and the ruler. */
export function Intent({ sitting, pointing, ground }: MarkProps): JSX.Element {
  const [proposal, ruler, question] = [pointing.proposal.value, pointing.ruler.value, sitting.question.value];
  const units = sitting.position.value?.units ?? [];
  const shown = sitting.isShowing.value
    ? sitting.lines.value.slice(-4).findLast(({ target }) => target !== null)
    : null;
  const actor = placeOf(units[shown?.unit ?? (question?.kind === "choice" ? question.unit_id : null) ?? -1]);
  const target = placeOf(units[shown?.target ?? proposal?.target ?? -1]);
  const ghost = proposal?.ghost;
  const [mover, start] = [units[ghost?.unit ?? -1], placeOf(units[ghost?.unit ?? -1])];
  const verdict = proposal?.entry ? "allowed" : "refused";
  return (
    <g>
      {actor && target && <Line ground={ground} from={actor} to={target} kind="aim" />}
      {ghost && mover && (
        <Counter
          sitting={sitting}
          ground={ground}
          unit={{ ...mover, at: ghost.at, facing: ghost.facing ?? mover.facing }}
          at={ghost.at}
          kind={`ghost ${verdict}`}
        />
      )}
      {ghost && start && start !== ghost.at && <Measure ground={ground} from={start} to={ghost.at} kind={verdict} />}
      {!ghost && proposal?.point && (
        <Line ground={ground} from={proposal.point} to={proposal.point} kind={`spot ${verdict}`} />
      )}
      {ruler && <Line ground={ground} from={ruler.from} to={ruler.from} kind="spot" />}
      {ruler && <Measure ground={ground} {...ruler} kind="tape" />}
    </g>
  );
}
