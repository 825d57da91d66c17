import { Scale } from "lucide-preact";
import type { JSX } from "preact";
import { Bar, decimal, interval, percent, type Series } from "../answers";
import { inWords } from "../offer/offer";
import { counted } from "../ui";
import type { Combination, Games } from "./results";
import { playtest } from "./run";

const MOST_LABELS = 16;
const COLOURS = new Map<string | undefined, Series>([
  ["blue", 1],
  ["red", 2],
  ["green", 4],
]);

/** The sides always, and draws or unfinished games if there were any. */
function outcomesShown(all: readonly Games[]): number[] {
  const [first] = all;
  const isShown = (index: number): boolean =>
    index < (first?.sides.length ?? 0) || all.some(({ outcomes }) => (outcomes[index]?.games ?? 0) > 0);
  return [...(first?.outcomes.keys() ?? [])].filter(isShown);
}

/** A side keeps its own colour if that is one of ours. Draws, and sides of any other, are ochre. */
function seriesOf(index: number): Series {
  const side = playtest.value.run?.sides[index];
  const named = [side?.values.colour, side?.name].map((word) => COLOURS.get(word?.toLowerCase())).find(Boolean);
  const isPlain = side !== undefined && (side.values.colour ?? "none") === "none";
  return named ?? (isPlain && index < 2 ? ((index + 1) as Series) : 3);
}

function outcomeName({ outcomes, sides }: Games, index: number): string {
  return sides[index]?.side ?? inWords(outcomes[index]?.result ?? "");
}

export const settingsInWords = ({ settings }: Combination, joint: string): string =>
  Object.entries(settings)
    .map(([name, value]) => `${inWords(name)}${joint}${value}`)
    .join(", ");

export function Wins({ games }: { games: Games }): JSX.Element {
  const shown = outcomesShown([games]);
  return (
    <section class="card stack">
      <h3>Who wins</h3>
      <table class="table answers-chart playtest-wins" aria-label="Who wins">
        <tbody>
          {games.outcomes.map(
            (outcome, index) =>
              shown.includes(index) && (
                <tr key={index}>
                  <th scope="row">
                    {outcomeName(games, index)}
                    <small class="faint">{games.sides[index]?.player}</small>
                  </th>
                  <td class="figure">
                    <b>{percent(outcome.p)}</b>
                    <small class="faint">{interval(outcome)}</small>
                  </td>
                  <td>
                    <Bar share={outcome} series={seriesOf(index)} />
                  </td>
                </tr>
              ),
          )}
        </tbody>
      </table>
      <p class="faint">
        The true share is in the range beneath it 19 times in 20. That allows for the dice, but these players are not
        your club: trust a difference between two runs more than either figure.
      </p>
    </section>
  );
}

interface SweepProps {
  title: string;
  sweep: readonly Combination[];
  chosen: Combination;
  onChoose: (combination: Combination) => void;
}

export function Sweep({ title, sweep, chosen, onChoose }: SweepProps): JSX.Element {
  const shown = outcomesShown(sweep);
  return (
    <section class="card stack">
      <h3>{title}</h3>
      <div class="scroll">
        <table class="table playtest-sweep" aria-label={title}>
          <thead>
            <tr>
              <th>{Object.keys(chosen.settings).map(inWords).join(" / ")}</th>
              {shown.map((index) => (
                <th key={index}>{outcomeName(chosen, index)}</th>
              ))}
            </tr>
          </thead>
          <tbody>
            {sweep.map((row, place) => (
              <tr key={place}>
                <th scope="row">
                  <label>
                    <input type="radio" name="combination" checked={row === chosen} onChange={() => onChoose(row)} />
                    {Object.values(row.settings).join(" / ")}
                  </label>
                  {row.most_even && (
                    <small>
                      <Scale /> most even
                    </small>
                  )}
                </th>
                {row.outcomes.map(
                  (outcome, index) =>
                    shown.includes(index) && (
                      <td key={index} title={`${interval(outcome)}, from ${counted(row.games, "game")}`}>
                        {percent(outcome.p)}
                        <Bar share={outcome} series={seriesOf(index)} />
                      </td>
                    ),
                )}
              </tr>
            ))}
          </tbody>
        </table>
      </div>
      <p class="faint">Every row was played from the same seed. Pick one to see more of it below.</p>
    </section>
  );
}

export function Turns({ games: { turns } }: { games: Games }): JSX.Element {
  const byTurn = new Map(turns.endings.map(({ turn, games }) => [turn, games]));
  const tallest = Math.max(...byTurn.values());
  const all = Array.from({ length: turns.longest }, (_, index) => index + 1);
  const step = Math.ceil(all.length / MOST_LABELS);
  const spoken = turns.endings.map(({ turn, games }) => `turn ${turn}: ${counted(games, "game")}`).join("; ");
  return (
    <section class="card stack">
      <h3>When games end</h3>
      {turns.shortest === turns.longest ? (
        <p>Every game ended in turn {turns.longest}.</p>
      ) : (
        <>
          <p>
            After <b>{decimal(turns.mean, 1)}</b> turns on average, from {turns.shortest} to {turns.longest}.
          </p>
          <div class="playtest-turns" role="img" aria-label={spoken}>
            {all.map((turn) => (
              <div key={turn} title={`Turn ${turn}: ${counted(byTurn.get(turn) ?? 0, "game")}`}>
                {byTurn.has(turn) && <span style={{ height: `${(100 * (byTurn.get(turn) ?? 0)) / tallest}%` }} />}
                {turn % step === 0 && <small>{turn}</small>}
              </div>
            ))}
          </div>
        </>
      )}
    </section>
  );
}

export function Survival({ games: { sides, survival } }: { games: Games }): JSX.Element {
  return (
    <section class="card stack">
      <h3>Who survives</h3>
      <div class="playtest-sides">
        {sides.map(({ side }, place) => (
          <table key={side} class="table answers-chart" aria-label={`Survivors of ${side}`}>
            <thead>
              <tr>
                <th colSpan={3}>{side}</th>
              </tr>
            </thead>
            <tbody>
              {survival
                .filter((unit) => unit.side === side)
                .map(({ unit, group, p }, index) => (
                  <tr key={index}>
                    <th scope="row" title={group ?? undefined}>
                      {unit}
                    </th>
                    <td class="figure">{percent(p)}</td>
                    <td>
                      <Bar share={{ p }} series={seriesOf(place)} />
                    </td>
                  </tr>
                ))}
            </tbody>
          </table>
        ))}
      </div>
    </section>
  );
}

const KINDS: Record<string, string> = { special: "special rule", row: "row of a table", victory: "way to win" };

export function Effects({ games: { effects, seldom_scoring } }: { games: Games }): JSX.Element | null {
  if (effects.length === 0) return null;
  const name = (effect: Games["effects"][number]): JSX.Element => (
    <>
      {inWords(effect.name)} <span class="faint">({KINDS[effect.kind] ?? effect.kind})</span>
    </>
  );
  const idle = effects.filter(({ games }) => games === 0);
  return (
    <section class="card stack">
      <h3>Which rules came into it</h3>
      {idle.length === 0 ? (
        <p>Every one did.</p>
      ) : (
        <div>
          <p>These never did. Each may be a mistake, a rule that can go, or something that these players never try.</p>
          <ul class="playtest-idle" aria-label="Never took effect">
            {idle.map((effect, index) => (
              <li key={index}>{name(effect)}</li>
            ))}
          </ul>
        </div>
      )}
      {seldom_scoring.length > 0 && (
        <div>
          <p>These ways to win seldom score.</p>
          <ul class="playtest-idle" aria-label="Seldom score">
            {seldom_scoring.map((line, index) => (
              <li key={index}>{line}</li>
            ))}
          </ul>
        </div>
      )}
      <details class="answers-more">
        <summary>How often each took effect</summary>
        <table class="table">
          <thead>
            <tr>
              <th>Rule</th>
              <th class="figure">In games</th>
              <th class="figure">Times</th>
            </tr>
          </thead>
          <tbody>
            {effects.map((effect, index) => (
              <tr key={index}>
                <td>{name(effect)}</td>
                <td class="figure">{decimal(effect.games, 0)}</td>
                <td class="figure">{decimal(effect.times, 0)}</td>
              </tr>
            ))}
          </tbody>
        </table>
      </details>
    </section>
  );
}
