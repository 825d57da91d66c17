import { Download, Eye, X } from "lucide-preact";
import type { JSX } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { Failure, hasFailed } from "../answers";
import type { Result } from "../engine";
import { download, engine, nameForFile } from "../frame";
import { project } from "../project/store";
import { Busy, Button, PageFrame, TextField } from "../ui";
import type { Match } from "./run";

interface Replay {
  html?: string;
  /** The last step, which says if the rules went wrong. */
  result: Result;
}

interface Props {
  match: Match;
  first: string;
}

async function replayOf({ files, ...match }: Match, number: string, signal: AbortSignal): Promise<Replay> {
  let { result, game } = await engine.play({ ...match, hasSeed: true, number, isUnattended: true }, { files, signal });
  if (game === null) return { result };
  while (game.state === "goes on" && result.status === "done") result = await game.step({ formats: [] }, { signal });
  const page = signal.aborted ? undefined : await game.view(["html"], { signal });
  game.close();
  return { html: page?.answers.html, result: page && !hasFailed(result) ? page : result };
}

/** Plays one game of the run again, to be watched move by move. */
export function Watch(props: Props): JSX.Element {
  const [typed, setTyped] = useState(props.first);
  const [wanted, setWanted] = useState<{ number: string } | null>(null);
  const [replay, setReplay] = useState<Replay | null>(null);
  const frame = useRef<HTMLIFrameElement>(null);
  useEffect(() => {
    setReplay(null);
    if (wanted === null) return undefined;
    const control = new AbortController();
    replayOf(props.match, wanted.number, control.signal).then((found) => control.signal.aborted || setReplay(found));
    return () => control.abort();
  }, [wanted]);
  useEffect(() => frame.current?.scrollIntoView({ block: "nearest" }), [replay]);
  const number = typed.replaceAll(/[\s,]/g, "");
  const fault = /^[1-9]\d{0,11}$/.test(number) ? null : "Games are numbered from 1.";
  const watch = (event: Event): void => {
    event.preventDefault();
    setWanted({ number });
  };
  const html = replay?.html;
  const title = `Game ${wanted?.number}`;
  return (
    <section class="card stack">
      <h3>Watch a game</h3>
      <form class="playtest-watch" onSubmit={watch}>
        <TextField label="Game number" inputMode="numeric" value={typed} onChange={setTyped} fault={fault} />
        <Button type="submit" icon={Eye} disabled={fault !== null}>
          Watch
        </Button>
        {html !== undefined && (
          <>
            <Button
              icon={Download}
              onClick={() => download(`${nameForFile(`${project.value?.name} ${title}`)}.html`, html)}
            >
              Save the replay
            </Button>
            <Button kind="quiet" icon={X} label="Close the replay" onClick={() => setWanted(null)} />
          </>
        )}
      </form>
      {wanted && !replay && <Busy label={`Playing game ${wanted.number}`} onStop={() => setWanted(null)} />}
      <Failure result={replay?.result ?? null} title="This game went wrong." />
      {html !== undefined && <PageFrame title={title} html={html} runsScript frameRef={frame} />}
    </section>
  );
}
