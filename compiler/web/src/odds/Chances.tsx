import type { JSX } from "preact";
import { Bar, decimal, interval, percent } from "../answers";
import { PROJECT_FOLDER } from "../engine";
import { PlaceLink } from "../frame";
import { inWords } from "../offer/offer";
import { counted } from "../ui";
import type { Modifier, Odds } from "./results";

const MOST_ROWS = 300;

function ModifierRow({ modifier: { target, effect, file, line, p } }: { modifier: Modifier }): JSX.Element {
  const path = file.replace(new RegExp(`^${PROJECT_FOLDER}/`), "");
  return (
    <li>
      <span>
        <b>{effect}</b>{" "}
        <span class="faint">
          on {inWords(target).toLowerCase()}
          {p === null ? ", at least sometimes" : p < 1 && `, ${percent(p, 2)} of the time`}
        </span>
      </span>
      <PlaceLink place={{ path, line, column: 1, endLine: line, endColumn: 1 }} />
    </li>
  );
}

function Modifiers({ modifiers }: { modifiers: readonly Modifier[] }): JSX.Element {
  if (modifiers.length === 0) return <p class="faint">No modifiers apply.</p>;
  return (
    <section aria-label="Modifiers that apply">
      <h3>Modifiers that apply</h3>
      <ul class="odds-modifiers">
        {modifiers.map((modifier, index) => (
          <ModifierRow key={index} modifier={modifier} />
        ))}
      </ul>
    </section>
  );
}

interface Props {
  odds: Odds;
  /** What was looked at, if it was one thing but not the result. */
  of?: string;
}

function Chart({ odds, of = "result" }: Props): JSX.Element {
  const { outcomes, samples } = odds;
  const full = outcomes.reduce((most, { p, high }) => Math.max(most, high ?? p), 0);
  const hasFractions = outcomes.some(({ exact }) => exact !== undefined);
  const isOrdered = odds.mean !== null;
  const shown = (value: number | string): string =>
    typeof value === "string" ? inWords(value) : `${decimal(value, 3)}${odds.unit ? ` ${odds.unit}` : ""}`;
  return (
    <div class="scroll">
      <table class="table answers-chart" aria-label="Chances">
        <thead>
          <tr>
            {(odds.of ?? [of]).map((name) => (
              <th key={name}>{inWords(name)}</th>
            ))}
            <th class="figure">Chance</th>
            <th />
            {hasFractions && <th class="figure">Exactly</th>}
            {samples && <th class="figure">Very likely</th>}
            {isOrdered && <th class="figure">At least</th>}
          </tr>
        </thead>
        <tbody>
          {outcomes.slice(0, MOST_ROWS).map((outcome, row) => (
            <tr key={row}>
              {(outcome.values ?? [outcome.result]).map((value, column) => (
                <th key={column} scope="row">
                  {shown(value)}
                </th>
              ))}
              <td class="figure">
                <b>{percent(outcome.p, 2)}</b>
              </td>
              <td>
                <Bar share={outcome} full={full} />
              </td>
              {hasFractions && <td class="figure odds-fraction">{outcome.exact}</td>}
              {samples && <td class="figure faint">{interval(outcome, 2)}</td>}
              {isOrdered && (
                <td class="figure faint">{outcome.at_least !== undefined && percent(outcome.at_least, 2)}</td>
              )}
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}

export function Chances({ odds, of }: Props): JSX.Element {
  const { outcomes, mean, samples, unresolved, choice } = odds;
  return (
    <>
      {mean !== null && (
        <p class="odds-mean">
          <b>
            {decimal(mean, 3)} {odds.unit}
          </b>{" "}
          on average{odds.exact_mean && ` (exactly ${odds.exact_mean})`}
        </p>
      )}
      <Chart odds={odds} of={of} />
      {outcomes.length > MOST_ROWS && (
        <p class="faint">These are the first of {counted(outcomes.length, "result")}. Save them to see them all.</p>
      )}
      {samples && (
        <p class="faint">
          An estimate, from {counted(samples, "trial")}. The true chance is in the “very likely” range 19 times in 20.
        </p>
      )}
      {unresolved > 0 && (
        <p class="faint">The results go on further, with a chance of {unresolved.toPrecision(2)} in all.</p>
      )}
      {choice && (
        <p class="faint">
          Where a player has a choice, such as {inWords(choice).toLowerCase()}, it is made at random among the options
          that the computer likes best.
        </p>
      )}
      {odds.modifiers && <Modifiers modifiers={odds.modifiers} />}
    </>
  );
}
