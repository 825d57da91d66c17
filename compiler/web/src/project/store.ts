// The project that is open. Read the signals anywhere; change them only through these functions.
import { batch, computed, signal } from "@preact/signals";
import { type Rules, SHIPPED_FOLDER } from "../engine";
import { likelyMain } from "./heading";
import { type Contents, contentsOf, type NamedVersion, newId, type Project, type Texts } from "./project";

const NONE: Texts = {};

export const project = signal<Project | null>(null);
/** The shipped files, by paths such as "/ramrod/rules/duel.rules". Empty until the engine has started. */
export const shippedFiles = signal<Texts>(NONE);
/** The file in the editor. */
export const openPath = signal("");

export const projectId = computed(() => project.value?.id ?? null);
export const files = computed(() => project.value?.files ?? NONE);
export const mainPath = computed(() => project.value?.main ?? "");
export const variants = computed(() => project.value?.variants ?? []);
export const settings = computed(() => project.value?.settings ?? NONE);
export const versions = computed(() => project.value?.versions ?? []);
export const kept = computed(() => project.value?.kept ?? NONE);

export function rulesOf(contents: Omit<Contents, "files">): Required<Rules> {
  const pairs = Object.entries(contents.settings).map(([name, value]) => `${name}=${value}`);
  return { path: contents.main, variants: contents.variants, settings: pairs };
}

/** The rules in force, as an operation's request takes them. */
export const rules = computed(() =>
  rulesOf({ main: mainPath.value, variants: variants.value, settings: settings.value }),
);

export const isShipped = (path: string): boolean => path.startsWith(`${SHIPPED_FOLDER}/`);

export function textOf(path: string): string | undefined {
  return (isShipped(path) ? shippedFiles : files).value[path];
}

export function showProject(shown: Project | null): void {
  batch(() => {
    project.value = shown;
    openPath.value =
      shown === null ? "" : shown.main in shown.files ? shown.main : (likelyMain(shown.files) ?? shown.main);
  });
}

function change(parts: (current: Project) => Partial<Project>): void {
  const current = project.peek();
  if (current !== null) project.value = { ...current, ...parts(current), changed: Date.now() };
}

function withEntry(texts: Texts, key: string, value: string | null): Texts {
  return value === null
    ? Object.fromEntries(Object.entries(texts).filter(([other]) => other !== key))
    : { ...texts, [key]: value };
}

/** Adds a file or replaces its text, which can be undone. For a small edit, use `editFile`. */
export function writeFile(path: string, text: string): void {
  if (files.peek()[path] !== text) change((current) => ({ files: withEntry(current.files, path, text) }));
}

export function renameFile(path: string, newPath: string): void {
  const renamed = (other: string): string => (other === path ? newPath : other);
  batch(() => {
    change((current) => ({
      files: Object.fromEntries(Object.entries(current.files).map(([other, text]) => [renamed(other), text])),
      main: renamed(current.main),
      variants: current.variants.map(renamed),
    }));
    openPath.value = renamed(openPath.peek());
  });
}

export function removeFile(path: string): void {
  change((current) => {
    const left = withEntry(current.files, path, null);
    const main = current.main === path ? (likelyMain(left) ?? "") : current.main;
    return { files: left, main, variants: current.variants.filter((other) => other !== path && other !== main) };
  });
}

export const renameProject = (name: string): void => change(() => ({ name }));
export const setVariants = (paths: readonly string[]): void => change(() => ({ variants: paths }));

export function setMain(path: string): void {
  change((current) => ({ main: path, variants: current.variants.filter((other) => other !== path) }));
}

/** With null, the setting goes back to what the text says. */
export function setSetting(name: string, value: string | null): void {
  change((current) => ({ settings: withEntry(current.settings, name, value) }));
}

/** Saves text with the project, or with null forgets it. It goes into a zip, but not into a link. */
export function keep(key: string, text: string | null): void {
  change((current) => ({ kept: withEntry(current.kept, key, text) }));
}

export function keepVersion(name: string): void {
  change((current) => ({
    versions: [...current.versions, { ...contentsOf(current), id: newId(), name, made: Date.now() }],
  }));
}

export function renameVersion(id: string, name: string): void {
  change((current) => ({
    versions: current.versions.map((version) => (version.id === id ? { ...version, name } : version)),
  }));
}

export function removeVersion(id: string): void {
  change((current) => ({ versions: current.versions.filter((version) => version.id !== id) }));
}

/** What it replaces is first kept as a version, unless one already holds it. */
export function restoreVersion(version: NamedVersion): void {
  const current = project.peek();
  if (current === null) return;
  const now = JSON.stringify(contentsOf(current));
  batch(() => {
    if (!current.versions.some((other) => JSON.stringify(contentsOf(other)) === now))
      keepVersion(`Before going back to ${version.name}`);
    change(() => contentsOf(version));
  });
}
