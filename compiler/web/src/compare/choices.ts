// The two versions that are compared, which the errata on the Print screen are of too.
import { type DiffRequest, SHIPPED_FOLDER, type Version } from "../engine";
import {
  type Contents,
  fileName,
  files,
  headingOf,
  isShipped,
  mainPath,
  rules,
  rulesOf,
  textOf,
  versions,
} from "../frame";
import { screenState } from "../offer/state";
import { contentsOf, isSame } from "../project/project";
import { project } from "../project/store";
import { baseOf } from "../variants/fitting";

export interface Choice {
  value: string;
  label: string;
  version: Version;
  /** It is the same as what is there now, or else the rules under a scenario, which differ in everything. */
  isDull?: boolean;
}

export const comparison = screenState({ from: "", to: "now", games: 0, tellsAll: false });

/** In a folder of its own, so that none of today's files can stand in for one that it lacked. */
function keptVersion(id: string, name: string, contents: Contents): Version {
  const moved = (path: string): string => (isShipped(path) ? path : `.kept/${id}/${path}`);
  return {
    name,
    rules: rulesOf({ ...contents, main: moved(contents.main), variants: contents.variants.map(moved) }),
    overlay: Object.fromEntries(Object.entries(contents.files).map(([path, text]) => [moved(path), text])),
  };
}

export const isScenario = (path: string): boolean => headingOf(textOf(path) ?? "")?.kind === "scenario";

function baseChoices(): Choice[] {
  const path = mainPath.value;
  const { variants, settings } = rules.value;
  const original = `${SHIPPED_FOLDER}/examples/${fileName(path)}`;
  const base = baseOf(path);
  const choice = (value: string, label: string, file: string, isDull = false): Choice => ({
    value,
    label,
    version: { name: label, rules: { path: file } },
    isDull,
  });
  const isChanged = variants.length + settings.length > 0;
  const isUntouched = !isChanged && textOf(original) === files.value[path];
  return [
    isChanged && choice("plain", "Without variants or settings", path),
    !isShipped(path) && textOf(original) && choice("original", "As it came with Ramrod", original, isUntouched),
    base && choice("base", `The base rules, ${headingOf(textOf(base) ?? "")?.title}`, base, isScenario(path)),
  ].filter((found): found is Choice => Boolean(found));
}

export function allChoices(): Choice[] {
  const now = project.value && contentsOf(project.value);
  const kept = [...versions.value].reverse().map((version) => ({
    value: `kept ${version.id}`,
    label: version.name,
    version: keptVersion(version.id, version.name, version),
    isDull: isSame(contentsOf(version), now),
  }));
  const label = "As it is now";
  return [
    ...kept,
    ...baseChoices(),
    { value: "now", label, version: { name: label, rules: rules.value }, isDull: true },
  ];
}

/** Unless one is picked, the older is the first that may have something to show. */
export function chosenPair(choices: readonly Choice[]): [Choice, Choice] {
  const { from, to } = comparison.value;
  const now = choices.at(-1) as Choice;
  const picked = (wanted: string): Choice | undefined => choices.find(({ value }) => value === wanted);
  return [picked(from) ?? choices.find(({ isDull }) => !isDull) ?? choices[0] ?? now, picked(to) ?? now];
}

export function diffRequest([old, newer]: [Choice, Choice], canPlay: boolean): DiffRequest {
  const { games, tellsAll } = comparison.value;
  return {
    old: old.version,
    newer: newer.version,
    effort: 1,
    games: canPlay && games > 0 ? { count: games, seed: 1 } : undefined,
    tellsAll,
    formats: ["html", "markdown"],
  };
}
