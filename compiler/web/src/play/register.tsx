// The workshop's Play screen, whose game is kept with the project, and the screen that a game's link opens.
import blankPage from "built:playable";
import { computed, effect, signal } from "@preact/signals";
import { FileDown, Swords } from "lucide-preact";
import type { JSX } from "preact";
import { useEffect } from "preact/hooks";
import { repacked } from "../engine/unpack";
import { withZeros } from "../engine/zeros";
import {
  addScreen,
  download,
  engine,
  files,
  goTo,
  headingOf,
  keep,
  kept,
  mainPath,
  nameForFile,
  projectId,
  route,
  rules,
  textOf,
} from "../frame";
import { Button, tell } from "../ui";
import { GameInHand } from "./in-hand";
import { Play } from "./Play";
import { browserShelf, type Shelf } from "./place";
import { holdsGame, LINK_SCREEN } from "./sending";

const KEY = "game";
let ofProject: GameInHand | null = null;
let received: GameInHand | null = null;

/** The workshop's own banner tells of any trouble with saving. */
function projectShelf(id: string | null): Shelf {
  return {
    record: computed(() => (projectId.value === id ? (kept.value[KEY] ?? null) : null)),
    trouble: signal(null),
    put: (record) => keep(KEY, record),
  };
}

effect(() => {
  projectId.value;
  ofProject?.close();
  ofProject = null;
});

async function savePlayable(title: string): Promise<void> {
  const blank = "playable.html";
  const wasm = await repacked((whole) => withZeros(whole, blankPage.unused));
  const given = { ...files.value, [blank]: blankPage.parts.join(wasm) };
  const { answers, messages } = await engine.run("playable", { rules: rules.value, blank }, { files: given });
  if (answers.html === undefined) tell(`The page was not made: ${messages[0]?.text}.`, "error");
  else download(`${nameForFile(title)}.html`, answers.html);
}

function ProjectGame(): JSX.Element {
  ofProject ??= new GameInHand(engine, projectShelf(projectId.value));
  const title = headingOf(textOf(mainPath.value) ?? "")?.title ?? "Play";
  return (
    <Play engine={engine} inHand={ofProject} scenario={{ title, rules: rules.value, files: files.value }}>
      <Button icon={FileDown} onClick={() => savePlayable(title)}>
        Save as a playable page
      </Button>
    </Play>
  );
}

function ReceivedGame(): JSX.Element {
  received ??= new GameInHand(engine, browserShelf("ramrod.game"));
  useEffect(() => {
    const link = location.hash;
    if (!holdsGame(link)) return;
    goTo(LINK_SCREEN, { replaces: true });
    received?.open(link);
  }, [route.value]);
  return <Play engine={engine} inHand={received} scenario={null} />;
}

addScreen({ id: "play", title: "Play", icon: Swords, order: 70, Component: ProjectGame });
addScreen({ id: LINK_SCREEN, title: "A game", icon: Swords, order: 0, standsAlone: true, Component: ReceivedGame });
