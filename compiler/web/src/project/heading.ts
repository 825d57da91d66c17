// Reads a file's first line, to label it in lists before the engine has seen it.
import { isRules } from "./paths";
import type { Texts } from "./project";

export interface Heading {
  kind: "rules" | "variant" | "scenario";
  title: string;
  /** What a scenario uses or a variant changes, as it is written. */
  base: string | null;
}

const NAME = '(?:["“„«]([^"“”»]+)["“”»]|([\\p{L}\\p{N}_]+))';
const HEADING = new RegExp(`^\\s*(rules|variant|scenario)\\s+${NAME}(?:\\s+(?:of|using)\\s+${NAME})?`, "iu");

export function headingOf(text: string): Heading | null {
  const line = text.split("\n").find((candidate) => !/^\s*(#|$)/.test(candidate));
  const [, kind, quoted, word, quotedBase, wordBase] = HEADING.exec(line ?? "") ?? [];
  if (kind === undefined) return null;
  return {
    kind: kind.toLowerCase() as Heading["kind"],
    title: quoted ?? word ?? "",
    base: quotedBase ?? wordBase ?? null,
  };
}

/** The file that a person most likely means: a scenario, or else a variant, or else rules. */
export function likelyMain(files: Texts): string | undefined {
  const paths = Object.keys(files).filter(isRules);
  const first = (kind: Heading["kind"]) => paths.find((path) => headingOf(files[path] ?? "")?.kind === kind);
  return first("scenario") ?? first("variant") ?? first("rules") ?? paths[0];
}
