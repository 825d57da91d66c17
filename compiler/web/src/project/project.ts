// What a project is. The stored form, a zip and a link all hold some of this.

/** Text by paths such as "club.rules" or "lists/army.csv". */
export type Texts = Readonly<Record<string, string>>;

/** All that decides the rules in force. */
export interface Contents {
  readonly files: Texts;
  /** The file that the screens are about: one of the project's, or a shipped one. */
  readonly main: string;
  /** The paths of the variants that are ticked, in order. */
  readonly variants: readonly string[];
  readonly settings: Texts;
}

export interface NamedVersion extends Contents {
  readonly id: string;
  readonly name: string;
  /** Milliseconds since 1970. */
  readonly made: number;
}

export interface Project extends Contents {
  readonly id: string;
  readonly name: string;
  readonly versions: readonly NamedVersion[];
  /** Whatever a screen keeps with the project, such as a game's record, under a key of its own. */
  readonly kept: Texts;
  /** Milliseconds since 1970, or 0 for an example that has only been looked at. */
  readonly changed: number;
}

/** Something that a person can put right. Its message is shown as it is. */
export class Refusal extends Error {}

export function newId(): string {
  return Array.from(crypto.getRandomValues(new Uint8Array(8)), (byte) => byte.toString(16).padStart(2, "0")).join("");
}

export function newProject(name: string, parts: Partial<Project> & Pick<Project, "files" | "main">): Project {
  return { variants: [], settings: {}, versions: [], kept: {}, changed: Date.now(), ...parts, id: newId(), name };
}

export function contentsOf({ files, main, variants, settings }: Contents): Contents {
  return { files, main, variants, settings };
}

export function isSame(one: unknown, other: unknown): boolean {
  return one === other || JSON.stringify(one) === JSON.stringify(other);
}
