// The battle report, with its dice, and a summary of each turn.
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { Position, ReportLine, TurnsAnswer } from "../engine/play";
import { counted } from "../ui";
import type { Sitting } from "./sitting";
import { useQuery } from "./useQuery";

export function Line({ line }: { line: ReportLine }): JSX.Element {
  return (
    <li class={`play-told ${line.kind}`} style={{ "--depth": Math.min(Math.max(0, line.depth - 1), 4) }}>
      {line.text}
      {line.dice.length + line.modifiers.length > 0 && (
        <span class="play-throw" aria-hidden="true">
          {line.dice.flatMap(({ faces, rerolled }) =>
            faces.map((face, index) => <kbd key={index}>{rerolled[index] ?? face}</kbd>),
          )}
          {line.modifiers.map((modifier) => (
            <small key={modifier}>{modifier}</small>
          ))}
        </span>
      )}
    </li>
  );
}

export function Summary({ turn, position }: { turn: TurnsAnswer["turns"][number]; position: Position }): JSX.Element {
  const nameOf = (id: number): string => position.units[id]?.name ?? "";
  const items = [
    turn.lost.length > 0 && `Lost: ${turn.lost.map(nameOf).join(", ")}`,
    turn.arrived.length > 0 && `Arrived: ${turn.arrived.map(nameOf).join(", ")}`,
    turn.moved.length > 0 && `${counted(turn.moved.length, "unit")} moved`,
    ...turn.changes.map(({ unit, text }) => `${nameOf(unit)}: ${text}`),
  ].filter(Boolean);
  return (
    <ul class="play-summary">
      {(items.length > 0 ? items : ["Nothing changed"]).map((item, index) => (
        <li key={index}>{item}</li>
      ))}
    </ul>
  );
}

/** A long game has thousands of lines, so a turn's are drawn only once it is opened. */
function Turn({ sitting, turn }: { sitting: Sitting; turn: number }): JSX.Element {
  const [isOpen, setOpen] = useState(false);
  const lines = isOpen ? sitting.lines.value.filter((line) => line.turn === turn && line.kind !== "turn") : [];
  return (
    <details onToggle={(event) => setOpen(event.currentTarget.open)}>
      <summary>All that happened</summary>
      <ul class="play-lines">
        {lines.map((line, index) => (
          <Line key={index} line={line} />
        ))}
      </ul>
    </details>
  );
}

export function Report({ sitting, position }: { sitting: Sitting; position: Position }): JSX.Element {
  const summaries = useQuery<TurnsAnswer>(sitting, { query: "turns" })?.turns ?? [];
  const turns = [...new Set(sitting.lines.value.map(({ turn }) => turn))].reverse();
  return (
    <div class="play-scroll">
      {turns.length === 0 && <p class="faint">Nothing has happened yet.</p>}
      {turns.map((turn) => {
        const summary = summaries.find((candidate) => candidate.turn === turn);
        return (
          <section key={turn}>
            <h3>{turn === 0 ? "Setting up" : `Turn ${turn}`}</h3>
            {summary && <Summary turn={summary} position={position} />}
            <Turn sitting={sitting} turn={turn} />
          </section>
        );
      })}
    </div>
  );
}

const MOST_NEWS = 40;

/** What has happened since the last entry, with the latest at the foot. A turn that has just ended is summed up. */
export function News({ sitting, position }: { sitting: Sitting; position: Position }): JSX.Element {
  const lines = sitting.lines.value;
  const from = Math.max(sitting.newsFrom.value, lines.length - MOST_NEWS);
  const news = lines.slice(from);
  const start = news.findLast(({ kind, turn }) => kind === "turn" && turn > 1);
  const turns = useQuery<TurnsAnswer>(sitting, start ? { query: "turns" } : null)?.turns;
  const ended = turns?.find(({ turn }) => start && turn === start.turn - 1);
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it.
    <div class="play-news" role="log" aria-label="What has just happened" tabIndex={0}>
      <ul class="play-lines">
        {news.map((line, index) => [
          line === start && ended && (
            <li key="summary" class="play-ended">
              <b>Turn {ended.turn} in short</b>
              <Summary turn={ended} position={position} />
            </li>
          ),
          <Line key={from + index} line={line} />,
        ])}
      </ul>
    </div>
  );
}
