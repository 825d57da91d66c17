// The entry of a playable page, which holds one scenario and nothing of the workshop.
import "../ui";
import { render } from "preact";
import { startEngine } from "../engine";
import { unpacked } from "../keep/link";
import { Button, Dialog, DialogHost, showDialog, Toasts } from "../ui";
import { GameInHand } from "./in-hand";
import { Play } from "./Play";
import { browserShelf } from "./place";
import { holdsGame } from "./sending";

const PATH = "scenario.rules";
const textOf = (id: string): string => document.getElementById(id)?.textContent ?? "";

/** As compiler/ops/playable.c writes it. */
const { title, rules, sheets }: Record<"title" | "rules" | "sheets", string> = JSON.parse(textOf("scenario"));
const engine = startEngine(JSON.parse(textOf("engine")));
const inHand = new GameInHand(engine, browserShelf(`ramrod.game.${title}`));

function openLink(): void {
  const link = location.hash;
  if (!holdsGame(link)) return;
  location.replace("#");
  inHand.open(link);
}

async function showNotices(): Promise<void> {
  const __html = await unpacked(JSON.parse(textOf("notices")));
  showDialog((close) => (
    <Dialog title="Notices" onClose={() => close()}>
      <p>This page was made by Ramrod, with these libraries. Each has a licence of its own.</p>
      <div class="play-notices" dangerouslySetInnerHTML={{ __html }} />
    </Dialog>
  ));
}

document.title = title;
addEventListener("hashchange", openLink);
openLink();
render(
  <main class="play-alone">
    <Play
      engine={engine}
      inHand={inHand}
      scenario={{ title, rules: { path: PATH }, files: { [PATH]: rules } }}
      sheets={sheets}
    >
      <Button kind="quiet" onClick={showNotices}>
        Notices
      </Button>
    </Play>
    <DialogHost />
    <Toasts />
  </main>,
  document.body.appendChild(document.createElement("div")),
);
