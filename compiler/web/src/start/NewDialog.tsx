import { batch } from "@preact/signals";
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { type Message, type NewRequest, SHIPPED_FOLDER } from "../engine";
import {
  engine,
  fileName,
  files,
  freePath,
  headingOf,
  isShipped,
  MessageList,
  mainPath,
  nameForFile,
  openPath,
  setMain,
  setVariants,
  shippedFiles,
  type Texts,
  textOf,
  variants,
  withoutEnding,
  writeFile,
} from "../frame";
import { begin } from "../keep/opening";
import { likelyMain } from "../project/heading";
import { newProject } from "../project/project";
import { Dialog, Select, showDialog, TextField } from "../ui";

type Kind = NewRequest["kind"];

interface Wish {
  joinsProject?: boolean;
  /** The path of the rules to offer first. */
  base?: string;
}

const WORDS: Record<Kind, { title: string; about: string; example: string; base?: string }> = {
  scenario: {
    title: "New scenario",
    about: "You get a small battle that already plays, to make your own.",
    example: "Hill Farm",
    base: "Played under the rules",
  },
  variant: {
    title: "New variant",
    about: "A variant holds your house rules. It says only how it differs from the rules that it changes.",
    example: "Club Night",
    base: "It changes",
  },
  rules: {
    title: "New rules",
    about: "You get a very small game that works, and a scenario to try it in.",
    example: "Pike and Shot",
  },
};

/** The folders hold parts of games, which nothing can be played under, and the manual's samples. */
const isWholeGame = (path: string): boolean => path === `${SHIPPED_FOLDER}/rules/${fileName(path)}`;

const stemOf = (path: string): string => withoutEnding(fileName(path));

function basesAmong(texts: Texts, kind: Kind): { value: string; label: string }[] {
  return Object.entries(texts).flatMap(([value, text]) => {
    const heading = headingOf(text);
    const fits = heading !== null && (heading.kind !== "scenario" || (kind === "variant" && !isShipped(value)));
    return fits ? [{ value, label: heading.title }] : [];
  });
}

/** Rules alone cannot be played, so a variant is tried in a scenario that uses what it changes. */
function scenarioUsing(base: string): string | undefined {
  return Object.entries(shippedFiles.value).find(([, text]) => {
    const heading = headingOf(text);
    return heading?.kind === "scenario" && heading.base === stemOf(base);
  })?.[0];
}

function joinProject(kind: Kind, made: Texts): void {
  batch(() => {
    for (const [path, text] of Object.entries(made)) {
      writeFile(path, text);
      openPath.value = path;
      if (kind === "variant") setVariants([...variants.value, path]);
      else setMain(path);
    }
  });
}

function NewDialog({ kind, wish, close }: { kind: Kind; wish: Wish; close: () => void }): JSX.Element {
  const words = WORDS[kind];
  const own = wish.joinsProject ? files.value : {};
  const shipped = basesAmong(shippedFiles.value, kind).sort((one, other) => one.label.localeCompare(other.label));
  const bases = [...basesAmong(own, kind), ...shipped];
  const inUse = wish.joinsProject ? headingOf(textOf(mainPath.value) ?? "")?.base : null;
  const wanted = [wish.base && stemOf(wish.base), inUse].map((stem) =>
    bases.find(({ value }) => stemOf(value) === stem),
  );
  const [title, setTitle] = useState("");
  const [chosen, setChosen] = useState<string | null>(null);
  const [messages, setMessages] = useState<readonly Message[]>([]);
  const [isBusy, setBusy] = useState(false);
  const usual = wanted.find(Boolean)?.value;
  const offered = bases.filter(({ value }) => !isShipped(value) || isWholeGame(value) || value === usual);
  const base = chosen ?? usual ?? `${SHIPPED_FOLDER}/rules/one-hour.rules`;

  const make = async (): Promise<void> => {
    const name = title.trim() || words.example;
    // A file with a shipped one's name would hide it.
    const taken = { ...own, ...Object.fromEntries(shipped.map(({ value }) => [fileName(value), ""])) };
    const path = freePath(taken, `${nameForFile(name)}.rules`);
    setBusy(true);
    const result = await engine.run(
      "new",
      { kind, name: path, base: kind === "rules" ? undefined : base },
      { files: own },
    );
    setBusy(false);
    if (result.status !== "done") return setMessages(result.messages);
    const text = (result.files[path] ?? "").replace(
      /^(scenario|variant|rules) "[^"]*"/m,
      (_, word) => `${word} "${name.replace(/["“”]/g, "'")}"`,
    );
    const made = { ...result.files, [path]: text };
    close();
    if (wish.joinsProject) return joinProject(kind, made);
    const trial = kind === "variant" ? scenarioUsing(base) : undefined;
    await begin(
      newProject(name, { files: made, main: trial ?? likelyMain(made) ?? path, variants: trial ? [path] : [] }),
    );
    openPath.value = path;
  };

  return (
    <Dialog title={words.title} onClose={close} action={{ title: "Start", run: make, disabled: isBusy }}>
      <p>{words.about}</p>
      <TextField label="Name" placeholder={words.example} value={title} onChange={setTitle} autofocus />
      {words.base && <Select label={words.base} options={offered} value={base} onChange={setChosen} />}
      <MessageList messages={messages} />
    </Dialog>
  );
}

export async function startFile(kind: Kind, wish: Wish = {}): Promise<void> {
  await showDialog((close) => <NewDialog kind={kind} wish={wish} close={() => close()} />);
}
