import "./playtest.css";
import { FlaskConical, Map as MapIcon, Plus } from "lucide-preact";
import type { JSX } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { Failure, hasFailed, ReadingStatus, SaveMenu } from "../answers";
import type { Result } from "../engine";
import { addScreen, headingOf, mainPath, rules, textOf } from "../frame";
import { type Offer, useJson, useOffer } from "../offer/offer";
import { startFile } from "../start/NewDialog";
import { Busy, Button, counted, Empty, Notice, Page } from "../ui";
import { Effects, Survival, Sweep, settingsInWords, Turns, Wins } from "./Charts";
import { Fights } from "./Fights";
import { Form } from "./Form";
import type { Combination, Study } from "./results";
import { isOutOfDate, matchOf, play, playtest, type Run } from "./run";
import { Watch } from "./Watch";

const MOST_NAMED = 8;

/** They count as survivors, which would hide that they took no part. */
function Absent({ units }: { units: readonly string[] }): JSX.Element | null {
  if (units.length === 0) return null;
  return (
    <Notice tone="warning">
      Still off the table at the end of every game: {units.slice(0, MOST_NAMED).join(", ")}
      {units.length > MOST_NAMED && ` and ${units.length - MOST_NAMED} more`}. A unit that has no place can be given one
      on the map, in Write.
    </Notice>
  );
}

function Report({ run, result, study }: { run: Run; result: Result; study: Study }): JSX.Element {
  const { sweep = [], compares } = study;
  const [picked, setPicked] = useState<Combination | null>(null);
  const row = picked ?? sweep.find(({ most_even }) => most_even) ?? sweep[0];
  const games = row ?? study;
  const match = matchOf(run, study, row);
  const rowKey = JSON.stringify(row?.settings);
  const variants = (run.rules.variants ?? []).map(
    (path) => headingOf(run.files[path] ?? textOf(path) ?? "")?.title ?? path,
  );
  const searches = games.sides.some(({ player }) => /^search\b/.test(player));
  return (
    <>
      <div class="answers-heading">
        <h2>
          {study.scenario}
          {variants.length > 0 && ` with ${variants.join(" and ")}`}:{" "}
          {row ? counted(sweep.length, compares ? "pairing" : "combination") : counted(study.games, "game")}
        </h2>
        <SaveMenu result={result} title={`${study.scenario} playtest`} />
      </div>
      {study.interrupted && <Notice>Stopped early. These figures are for the games that had ended.</Notice>}
      {study.summary && (
        <section class="card stack playtest-summary">
          <h3>In short</h3>
          {study.summary.map((sentence) => (
            <p key={sentence}>{sentence}</p>
          ))}
        </section>
      )}
      {row && (
        <>
          <Sweep
            title={compares ? "Who wins in each pairing" : "Who wins at each value"}
            sweep={sweep}
            chosen={row}
            onChoose={setPicked}
          />
          <h2>
            {settingsInWords(row, compares ? ": " : " ")} ({counted(row.games, "game")})
          </h2>
        </>
      )}
      <Absent units={games.always_in_reserve} />
      <Wins games={games} />
      <Watch key={`watch ${rowKey}`} match={match} first="1" />
      <Turns games={games} />
      <Survival games={games} />
      {!searches && <Fights key={`fights ${rowKey}`} match={match} games={games.games} />}
      <Effects games={games} />
    </>
  );
}

/** Among several rows, it is not known in which the game was. */
function FailedGame({ run, result: { failedGame } }: { run: Run; result: Result }): JSX.Element | null {
  const { sweeps = [], comparesPlans, comparesSkill } = run.request;
  if (failedGame === 0 || sweeps.length > 0 || comparesPlans || comparesSkill) return null;
  return <Watch match={matchOf(run)} first={`${failedGame}`} />;
}

function Outcome({ offer, run }: { offer: Offer; run: Run }): JSX.Element {
  const { result, progress } = playtest.value;
  const study = useJson<Study>(result);
  if (result === null) {
    const { done = 0, total = 0 } = progress ?? {};
    const label =
      total > 0 ? `Played ${done.toLocaleString("en")} of ${counted(total, "game")}` : "Setting up the table";
    return (
      <div class="card">
        <Busy label={label} done={done} total={total} onStop={() => run.control.abort()} />
      </div>
    );
  }
  return (
    <>
      {isOutOfDate(run) && (
        <Notice tone="warning">
          The rules have changed since these games.{" "}
          <button type="button" class="link" onClick={() => play(offer)}>
            Play them again
          </button>
        </Notice>
      )}
      <Failure result={result} title="The games could not be played." />
      <FailedGame run={run} result={result} />
      {result.status === "cancelled" && study === null && <Notice>Stopped before any game had ended.</Notice>}
      {study && <Report run={run} result={result} study={study} />}
    </>
  );
}

function Scenario({ offer }: { offer: Offer }): JSX.Element {
  const { run, result } = playtest.value;
  const results = useRef<HTMLElement>(null);
  const runOnArrival = useRef(run);
  // There is something to see on the first visit, and once a mistake has been put right.
  useEffect(() => {
    if (run !== null && !(hasFailed(result) && isOutOfDate(run))) return;
    play(offer);
    runOnArrival.current = playtest.value.run;
  }, []);
  // On a phone the results are below the form, out of sight.
  useEffect(() => {
    if (run !== runOnArrival.current && run !== null) results.current?.scrollIntoView({ block: "nearest" });
  }, [run]);
  return (
    <div class="columns">
      <Form offer={offer} />
      <section ref={results} class="stack playtest-results" aria-label="Results" aria-busy={result === null}>
        {run && <Outcome offer={offer} run={run} />}
      </section>
    </div>
  );
}

function Playtest(): JSX.Element {
  const { offer, operation } = useOffer(rules.value);
  return (
    <Page
      title="Playtest"
      lead="The computer plays both sides many times, to show who wins, how soon and at what cost."
    >
      <ReadingStatus operation={operation} />
      {offer?.is_scenario && <Scenario offer={offer} />}
      {offer?.is_scenario === false && (
        <Empty icon={MapIcon} title="A battle needs a scenario">
          <p>“{offer.title}” is rules alone. A scenario gives them a table, two armies and a way to win.</p>
          <Button icon={Plus} onClick={() => startFile("scenario", { joinsProject: true, base: mainPath.value })}>
            New scenario
          </Button>
        </Empty>
      )}
    </Page>
  );
}

addScreen({ id: "playtest", title: "Playtest", icon: FlaskConical, order: 50, Component: Playtest });
