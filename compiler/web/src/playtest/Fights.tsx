import { MapPinned } from "lucide-preact";
import type { JSX } from "preact";
import { useEffect, useMemo, useState } from "preact/hooks";
import { Failure } from "../answers";
import type { Result } from "../engine";
import { engine } from "../frame";
import { useJson } from "../offer/offer";
import { Busy, Button } from "../ui";
import type { Study } from "./results";
import type { Match } from "./run";

/** The engine watches no more than these, so there is no need to play the rest again. */
const MOST_WATCHED = 50;

function mapIn(page: string | undefined): string | null {
  const svg = new DOMParser().parseFromString(page ?? "", "text/html").querySelector("figure > svg.map");
  return svg && `data:image/svg+xml,${encodeURIComponent(new XMLSerializer().serializeToString(svg))}`;
}

export function Fights({ match, games }: { match: Match; games: number }): JSX.Element {
  const [isWanted, setWanted] = useState(false);
  const [result, setResult] = useState<Result | null>(null);
  useEffect(() => {
    if (!isWanted) return undefined;
    const { rules, players, seed, files } = match;
    const control = new AbortController();
    const sample = { count: Math.min(games, MOST_WATCHED), seed, players };
    engine
      .run(
        "sim",
        { rules, games: sample, samplesFights: true, formats: ["json", "html"] },
        { files, signal: control.signal },
      )
      .then((found) => control.signal.aborted || setResult(found));
    return () => control.abort();
  }, [isWanted]);
  const fights = useJson<Study>(result)?.fights;
  const map = useMemo(() => mapIn(result?.answers.html), [result]);
  return (
    <section class="card stack playtest-fights">
      <h3>Who fights, and where</h3>
      {!isWanted && (
        <div class="row">
          <Button icon={MapPinned} onClick={() => setWanted(true)}>
            Map the fighting
          </Button>
          <span class="faint">It also finds the units that seldom get into it.</span>
        </div>
      )}
      {isWanted && result === null && <Busy label="Watching the first games" onStop={() => setWanted(false)} />}
      <Failure result={result} title="The games could not be watched." />
      {fights && (
        <div>
          <p>{fights.summary}</p>
          <ul class="playtest-idle" aria-label="Seldom fought">
            {fights.seldom.map((line, index) => (
              <li key={index}>{line}</li>
            ))}
          </ul>
        </div>
      )}
      {map && <img src={map} alt="The table, with discs where units fought and crosses where they fell" />}
      {map && <p class="faint">A mark is larger than others of its kind where it happened more often.</p>}
    </section>
  );
}
