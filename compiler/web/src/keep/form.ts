// Reads what was stored or sent, trusting none of it. docs/workshop.md describes the formats.
import { isProjectPath } from "../project/paths";
import { type Contents, type NamedVersion, type Project, Refusal, type Texts } from "../project/project";

export const FORMAT = 1;
export const MOST_FILES = 500;
export const MEGABYTE = 1 << 20;

/** What a project is in the browser's database. `writer` tells one tab's saves from another's. */
export type Stored = Project & { format: typeof FORMAT; writer: string };

type Fields = Readonly<Record<string, unknown>>;

export function damaged(): never {
  throw new Refusal("It is damaged, or was not made by Ramrod.");
}

export function checkFormat(format: unknown): void {
  if (typeof format === "number" && format > FORMAT)
    throw new Refusal("It was made by a newer Ramrod. Open it in that one.");
  if (format !== FORMAT) damaged();
}

export const fieldsIn = (value: unknown): Fields =>
  typeof value === "object" && value !== null && !Array.isArray(value) ? (value as Fields) : damaged();
export const textIn = (value: unknown): string => (typeof value === "string" ? value : damaged());
const timeIn = (value: unknown): number =>
  typeof value === "number" && !Number.isNaN(new Date(value).getTime()) ? value : damaged();
const listIn = (value: unknown): readonly unknown[] => (Array.isArray(value) ? value : damaged());
const textsIn = (value: unknown): Texts =>
  Object.fromEntries(Object.entries(fieldsIn(value)).map(([key, text]) => [key, textIn(text)]));

export function jsonIn(text: string): Fields {
  try {
    return fieldsIn(JSON.parse(text));
  } catch {
    return damaged();
  }
}

function pathIn(value: unknown): string {
  const path = textIn(value);
  return isProjectPath(path.replace(/^\//, "")) ? path : damaged();
}

export function contentsIn(fields: Fields): Contents {
  const files = Object.entries(textsIn(fields.files));
  if (!files.every(([path]) => isProjectPath(path))) damaged();
  return {
    // The editor knows one kind of line end.
    files: Object.fromEntries(files.map(([path, text]) => [path, text.replace(/\r\n?/g, "\n")])),
    main: pathIn(fields.main),
    variants: listIn(fields.variants).map(pathIn),
    settings: textsIn(fields.settings),
  };
}

function versionIn(value: unknown): NamedVersion {
  const fields = fieldsIn(value);
  return { ...contentsIn(fields), id: textIn(fields.id), name: textIn(fields.name), made: timeIn(fields.made) };
}

export function historyIn(fields: Fields): Pick<Project, "versions" | "kept"> {
  return { versions: listIn(fields.versions).map(versionIn), kept: textsIn(fields.kept) };
}

export function storedIn(value: unknown): Project {
  const fields = fieldsIn(value);
  checkFormat(fields.format);
  return {
    ...contentsIn(fields),
    ...historyIn(fields),
    id: textIn(fields.id),
    name: textIn(fields.name),
    changed: timeIn(fields.changed),
  };
}

export function checkFileCount(count: number): void {
  if (count > MOST_FILES) throw new Refusal(`It holds more than ${MOST_FILES} files.`);
}
