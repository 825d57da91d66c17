// Which variants to offer. This only reads headings; whether one really fits is for the engine to say.
import { SHIPPED_FOLDER } from "../engine";
import { files, headingOf, isRules, mainPath, shippedFiles, textOf, variants } from "../frame";

export interface Variant {
  path: string;
  title: string;
  prose: string;
}

/** The file that an import means: the one beside the importer, or else a shipped one. */
function imported(importer: string, name: string): string | undefined {
  const file = isRules(name) ? name : `${name}.rules`;
  const beside = decodeURI(new URL(encodeURI(file), `file:///${encodeURI(importer)}`).pathname.slice(1));
  return [file.startsWith("/") ? file : beside, `${SHIPPED_FOLDER}/rules/${file}`].find(
    (path) => textOf(path) !== undefined,
  );
}

/** What a variant changes, or a scenario uses. */
export function baseOf(path: string): string | undefined {
  const base = headingOf(textOf(path) ?? "")?.base;
  return base ? imported(path, base) : undefined;
}

/** The files, with all that they lean on. */
function withImports(paths: readonly string[]): Set<string> {
  const all = new Set(paths);
  for (const path of all) {
    const used = [...(textOf(path) ?? "").matchAll(/^use "([^"]+)"/gm)].map(([, name = ""]) => imported(path, name));
    for (const other of [baseOf(path), ...used]) if (other !== undefined) all.add(other);
  }
  return all;
}

function variantAt(path: string): Variant {
  const text = textOf(path) ?? "";
  const opening = /^(?:\s*#.*\n)*/.exec(text)?.[0] ?? "";
  const prose = [...opening.matchAll(/^\s*##(.*)/gm)].map(([, line = ""]) => line.trim()).join(" ");
  return { path, title: headingOf(text)?.title ?? path, prose };
}

/** Those that are ticked, the project's own, and shipped ones of these rules; but none that the main file has built in. */
export function variantsOnOffer(): Variant[] {
  const builtIn = withImports([mainPath.value]);
  const inForce = withImports([mainPath.value, ...variants.value]);
  const isOptional = (path: string): boolean => !builtIn.has(path) && headingOf(textOf(path) ?? "")?.kind === "variant";
  const own = Object.keys(files.value).filter(isOptional);
  const shipped = Object.keys(shippedFiles.value).filter((path) => isOptional(path) && inForce.has(baseOf(path) ?? ""));
  return [...new Set([...own, ...shipped, ...variants.value])].map(variantAt);
}
