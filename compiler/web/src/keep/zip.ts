// A project's zip holds its files as they are, and one more for everything else.
import { strToU8, Unzip, UnzipInflate, unzipSync, zipSync } from "fflate";
import { fileName, isRoster, isRules } from "../project/paths";
import { type Project, Refusal } from "../project/project";
import { crcOf, listedCrcs } from "./crc";
import { checkFileCount, damaged, FORMAT, MEGABYTE } from "./form";

export const DETAILS = "ramrod-project.json";
export const MOST_ZIP_MEGABYTES = 64;
const MOST_ENTRIES = 20_000;
/** One piece can swell a thousand times before it is counted. */
const PIECE = 16_384;

/** Excel reads a CSV file as UTF-8 only if it starts with a mark. */
export function bytesToSave(path: string, text: string): Uint8Array {
  return strToU8(isRoster(path) && /\P{ASCII}/u.test(text) ? `\ufeff${text}` : text);
}

export function zipOf({ name, main, variants, settings, versions, kept, files }: Project): Uint8Array {
  const details = JSON.stringify({ format: FORMAT, name, main, variants, settings, versions, kept }, null, 2);
  const entries = Object.entries({ ...files, [DETAILS]: details });
  return zipSync(Object.fromEntries(entries.map(([path, text]) => [path, bytesToSave(path, text)])));
}

function isWanted(path: string): boolean {
  return !fileName(path).startsWith(".") && (isRules(path) || isRoster(path) || fileName(path) === DETAILS);
}

/** What the zip's index claims, by each file's name. */
type Claims = Map<string, { size: number; crc: number | undefined }>;

function listEntries(zip: Uint8Array): Claims {
  const claims: Claims = new Map();
  const crcs = listedCrcs(zip);
  let entries = 0;
  let total = 0;
  unzipSync(zip, {
    filter: ({ name, originalSize }) => {
      if (++entries > MOST_ENTRIES) checkFileCount(entries);
      if (!isWanted(name)) return false;
      claims.set(name, { size: originalSize, crc: crcs[entries - 1] });
      total += originalSize;
      return false;
    },
  });
  checkFileCount(claims.size - 1);
  if (total > MOST_ZIP_MEGABYTES * MEGABYTE) throw new Refusal(`It holds more than ${MOST_ZIP_MEGABYTES} MB.`);
  return claims;
}

/** It stops at the first byte beyond what was claimed, so a false index costs no time or memory. */
function inflateEntries(zip: Uint8Array, claims: Claims): Map<string, Uint8Array> {
  const whole = new Map<string, Uint8Array>();
  const started = new Set<string>();
  const reader = new Unzip((entry) => {
    const claim = claims.get(entry.name);
    if (claim === undefined) return;
    const { size, crc } = claim;
    if (started.has(entry.name)) damaged();
    started.add(entry.name);
    const bytes = new Uint8Array(size);
    let length = 0;
    entry.ondata = (error, piece, isLast) => {
      if (error || length + piece.length > size) damaged();
      bytes.set(piece, length);
      length += piece.length;
      if (isLast && length === size && crcOf(bytes) === crc) whole.set(entry.name, bytes);
    };
    entry.start();
  });
  reader.register(UnzipInflate);
  for (let at = 0; at < zip.length; at += PIECE) reader.push(zip.subarray(at, at + PIECE), at + PIECE >= zip.length);
  return whole.size === claims.size ? whole : damaged();
}

/** The files that matter to Ramrod, less any folder that holds them all. */
export function filesInZip(zip: Uint8Array): [string, Uint8Array][] {
  let entries: [string, Uint8Array][];
  try {
    entries = [...inflateEntries(zip, listEntries(zip))].map(([path, bytes]) => [path.replaceAll("\\", "/"), bytes]);
  } catch (error) {
    throw error instanceof Refusal ? error : new Refusal("It is damaged, or is not a zip.");
  }
  const folder = /^[^/]*\//.exec(entries[0]?.[0] ?? "")?.[0] ?? "";
  const skipped = entries.every(([path]) => path.startsWith(folder)) ? folder.length : 0;
  return entries.map(([path, bytes]) => [path.slice(skipped), bytes]);
}
