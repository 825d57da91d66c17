// Saves every change in IndexedDB. Each save reads and writes in one transaction, so no tab overwrites another.
import { batch, effect, signal } from "@preact/signals";
import { type IDBPDatabase, openDB } from "idb";
import { goTo, route } from "../frame/route";
import { newId, newProject, type Project, Refusal } from "../project/project";
import { project, projectId, showProject } from "../project/store";
import { tell } from "../ui";
import { FORMAT, fieldsIn, jsonIn, type Stored, storedIn, textIn } from "./form";
import { merge } from "./merge";

const PROJECTS = "projects";
const RESCUE = "ramrod.unsaved.";
const RETRY_AFTER = 3000;
const THIS_TAB = newId();

/** A project as this tab has it, and as it last read or wrote it. */
interface Copy {
  mine: Project;
  base: Project | null;
  writer: string;
}

export const saveState = signal<"saved" | "saving" | "full" | "unavailable">("saved");
/** Rises whenever the list of projects may have changed. */
export const listChanges = signal(0);

const copies = new Map<string, Copy>();
const otherTabs = new BroadcastChannel("ramrod.projects");
let connection: Promise<IDBPDatabase> | null = null;
let queue: Promise<unknown> = Promise.resolve();
let retry: ReturnType<typeof setTimeout> | undefined;

function database(): Promise<IDBPDatabase> {
  connection ??= openDB("ramrod", 1, { upgrade: (created) => created.createObjectStore(PROJECTS, { keyPath: "id" }) });
  return connection;
}

const unsaved = (): Copy[] => [...copies.values()].filter((copy) => copy.mine !== copy.base);
const storedForm = (saved: Project): Stored => ({ ...saved, format: FORMAT, writer: THIS_TAB });

function announce(): void {
  otherTabs.postMessage(null);
  listChanges.value++;
}

function replaceMine(copy: Copy, next: Project): void {
  const wasOpen = projectId.peek() === copy.mine.id;
  copies.delete(copy.mine.id);
  copies.set(next.id, copy);
  copy.mine = next;
  if (!wasOpen) return;
  batch(() => {
    project.value = next;
    const { screen, steps, project: shown } = route.peek();
    if (shown !== next.id) goTo([screen, ...steps].join("/"), { replaces: true });
  });
}

/** Where the two cannot be joined, this tab goes on with a project of its own. */
function takeIn(copy: Copy, theirs: Project): void {
  const merged = copy.mine === copy.base ? theirs : merge(copy.base ?? theirs, copy.mine, theirs);
  copy.base = merged === null ? null : theirs;
  replaceMine(copy, merged ?? newProject(`${copy.mine.name} (second copy)`, copy.mine));
  if (merged === null)
    tell(
      `Another tab changed the same part of this project. Both are kept: this tab's is now “${copy.mine.name}”.`,
      "warning",
    );
}

async function synchronise(copy: Copy): Promise<void> {
  const transaction = (await database()).transaction(PROJECTS, "readwrite");
  const exchange = async (): Promise<Project | null> => {
    const stored: Stored | undefined = await transaction.store.get(copy.mine.id);
    const isNews = stored !== undefined && stored.writer !== copy.writer;
    if (isNews && JSON.stringify(storedIn(stored)) !== JSON.stringify(copy.base)) takeIn(copy, storedIn(stored));
    const written = copy.mine === copy.base ? null : copy.mine;
    if (written !== null) await transaction.store.put(storedForm(written));
    return written;
  };
  const [written] = await Promise.all([exchange(), transaction.done]);
  if (written === null) return;
  Object.assign(copy, { base: written, writer: THIS_TAB });
  announce();
}

/** localStorage may be forbidden or full, and it is only a second line of defence. */
function withRescue(use: (storage: Storage) => void): void {
  try {
    use(localStorage);
  } catch (error) {
    console.warn(error);
  }
}

async function saveAll(): Promise<void> {
  clearTimeout(retry);
  try {
    const open = copies.get(projectId.peek() ?? "");
    for (const copy of new Set([...unsaved(), ...(open ? [open] : [])])) await synchronise(copy);
    if (unsaved().length > 0) return;
    saveState.value = "saved";
    withRescue((storage) => storage.removeItem(RESCUE + THIS_TAB));
  } catch (error) {
    connection = null;
    saveState.value = error instanceof DOMException && error.name === "QuotaExceededError" ? "full" : "unavailable";
    retry = setTimeout(save, RETRY_AFTER);
  }
}

function save(): void {
  if (saveState.peek() === "saved" && unsaved().length > 0) saveState.value = "saving";
  queue = queue.then(saveAll);
}

/** A closing page cannot wait for IndexedDB, so what is unsaved goes to localStorage for the next to find. */
function leaveRescue(): void {
  const left = unsaved().map(({ mine, base }) => ({ mine: storedForm(mine), base: base && storedForm(base) }));
  if (left.length > 0) withRescue((storage) => storage.setItem(RESCUE + THIS_TAB, JSON.stringify({ ...left })));
}

function takeRescues(): void {
  withRescue((storage) => {
    for (const key of Object.keys(storage).filter((name) => name.startsWith(RESCUE))) {
      for (const { mine, base } of Object.values(jsonIn(storage.getItem(key) ?? "")).map(fieldsIn)) {
        const copy = {
          mine: storedIn(mine),
          base: base === null ? null : storedIn(base),
          writer: textIn(fieldsIn(mine).writer),
        };
        if (copies.has(copy.mine.id))
          Object.assign(copy, { mine: newProject(`${copy.mine.name} (second copy)`, copy.mine), base: null });
        copies.set(copy.mine.id, copy);
      }
      storage.removeItem(key);
    }
  });
  leaveRescue();
}

export function startSaving(): void {
  takeRescues();
  effect(() => {
    const mine = project.value;
    if (mine !== null)
      copies.set(mine.id, Object.assign(copies.get(mine.id) ?? { base: null, writer: THIS_TAB }, { mine }));
    save();
  });
  otherTabs.onmessage = () => {
    listChanges.value++;
    save();
  };
  addEventListener("focus", save);
  addEventListener("pagehide", leaveRescue);
  addEventListener("beforeunload", (event) => {
    if (saveState.peek() === "full" || saveState.peek() === "unavailable") event.preventDefault();
  });
}

/** The newest first. Those that cannot be read are counted, and left as they are. */
export async function listProjects(): Promise<{ projects: Project[]; unreadable: number }> {
  await queue;
  const all: unknown[] = await readDatabase((opened) => opened.getAll(PROJECTS), []);
  const found = new Map<string, Project>();
  for (const stored of all) {
    try {
      const read = storedIn(stored);
      found.set(read.id, read);
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
    }
  }
  const unreadable = all.length - found.size;
  for (const { mine } of unsaved()) found.set(mine.id, mine);
  return { projects: [...found.values()].sort((one, other) => other.changed - one.changed), unreadable };
}

/** With no database there is nothing to find, and the first save will say why. */
async function readDatabase<Value>(read: (opened: IDBPDatabase) => Promise<Value>, otherwise: Value): Promise<Value> {
  try {
    return await read(await database());
  } catch {
    connection = null;
    return otherwise;
  }
}

export async function openProject(id: string): Promise<void> {
  await queue;
  if (!unsaved().some((copy) => copy.mine.id === id)) {
    const stored: unknown = await readDatabase((opened) => opened.get(PROJECTS, id), undefined);
    if (stored === undefined)
      throw new Refusal("It is not in this browser. To pass a project on, share it as a link or a zip.");
    const read = storedIn(stored);
    copies.set(id, { mine: read, base: read, writer: THIS_TAB });
  }
  showProject(copies.get(id)?.mine ?? null);
}

export async function deleteProject(id: string): Promise<void> {
  if (projectId.peek() === id) showProject(null);
  await queue;
  copies.delete(id);
  await readDatabase((opened) => opened.delete(PROJECTS, id), undefined);
  announce();
  save();
}
