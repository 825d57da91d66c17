// The whole of playing, for the workshop and for a playable page.
import "./play.css";
import { BookOpen, Dices, Download, Eye, FastForward, Film, FolderOpen, Link, Plus, Users } from "lucide-preact";
import type { ComponentChildren, JSX } from "preact";
import type { Engine } from "../engine";
import { download } from "../keep/download";
import { nameForFile } from "../project/paths";
import { Busy, Button, Dialog, type MenuItem, Notice, Page, PageFrame, showDialog } from "../ui";
import type { GameInHand } from "./in-hand";
import { Messages } from "./Messages";
import type { Scenario } from "./place";
import { skipsComputer } from "./preferences";
import { Setup } from "./Setup";
import { askForGame, showLink } from "./sending";
import type { Sitting } from "./sitting";
import { Table } from "./Table";

interface Props {
  engine: Engine;
  inHand: GameInHand;
  /** For a new game; null where only records are played. */
  scenario: Scenario | null;
  /** The printed sheets, as a page. */
  sheets?: string;
  /** More for the foot of the first screen. */
  children?: ComponentChildren;
}

function showSheets(html: string): void {
  showDialog((close) => (
    <div class="play-sheets">
      <Dialog title="The sheets" onClose={() => close()}>
        <PageFrame title="The sheets" html={html} />
      </Dialog>
    </div>
  ));
}

export function Play({ engine, inHand, scenario, sheets, children }: Props): JSX.Element {
  const [sitting, failure, trouble] = [inHand.sitting.value, inHand.failure.value, inHand.shelf.trouble.value];
  const name = nameForFile(scenario?.title ?? "battle");
  const save = (): void => download(`${name}.game`, sitting?.record ?? inHand.shelf.record.peek() ?? "");
  const open = async (): Promise<void> => {
    const source = await askForGame();
    if (source !== undefined) await inHand.open(source);
  };

  function menuOf(game: Sitting): (MenuItem | false)[] {
    const hasTableDice = game.position.value?.has_table_dice;
    const saveReplay = async (): Promise<void> => {
      const page = await game.replayPage();
      if (page !== undefined) download(`${name}-replay.html`, page);
    };
    const saveSurvivors = async (): Promise<void> => {
      const roster = await game.survivors();
      if (roster !== undefined) download(`${name}-survivors.csv`, roster);
    };
    const toggleSkipping = (): void => {
      skipsComputer.value = !skipsComputer.value;
    };
    return [
      sheets !== undefined && { title: "The sheets", icon: BookOpen, run: () => showSheets(sheets) },
      skipsComputer.value
        ? { title: "Watch the computer's turns", icon: Eye, run: toggleSkipping }
        : { title: "Always skip the computer's turns", icon: FastForward, run: toggleSkipping },
      {
        title: hasTableDice ? "Let Ramrod throw the dice" : "Throw our own dice",
        icon: Dices,
        run: () => inHand.change({ dice: hasTableDice ? "seeded" : "table" }),
      },
      { title: "Send as a link", icon: Link, run: () => showLink(game.record) },
      { title: "Save as a file", icon: Download, run: save },
      { title: "Save a replay", icon: Film, run: saveReplay },
      { title: "Save the survivors", icon: Users, run: saveSurvivors },
      { title: "Open a game", icon: FolderOpen, run: open },
      scenario !== null && { title: "New game", icon: Plus, run: () => inHand.putAway() },
    ];
  }

  const dismiss = (): void => {
    inHand.failure.value = null;
  };
  const isKept = inHand.shelf.record.value !== null;
  return (
    <div class="play">
      {trouble && isKept && (
        <Notice tone="error">
          {trouble}, so the game is not being saved. You can play on, but{" "}
          <button type="button" class="link" onClick={save}>
            save it as a file
          </button>{" "}
          before you leave.
        </Notice>
      )}
      {failure && <Messages {...failure} onClose={dismiss} />}
      {sitting ? (
        <Table key={sitting} sitting={sitting} menu={menuOf(sitting)} />
      ) : (
        <Page title={scenario?.title ?? "A game"}>
          {inHand.isOpening.value ? (
            <Busy label="Setting out the table" />
          ) : (
            scenario && (
              <Setup engine={engine} scenario={scenario} start={(request) => inHand.start(request, scenario.files)} />
            )
          )}
          <div class="row">
            <Button icon={FolderOpen} onClick={open}>
              Open a game
            </Button>
            {isKept && !inHand.isOpening.value && (
              <Button icon={Download} onClick={save}>
                Save the kept game as a file
              </Button>
            )}
            {sheets !== undefined && (
              <Button icon={BookOpen} onClick={() => showSheets(sheets)}>
                The sheets
              </Button>
            )}
            {children}
          </div>
        </Page>
      )}
    </div>
  );
}
