import type { Texts } from "./project";

export const isRules = (path: string): boolean => /\.rules$/i.test(path);
export const isRoster = (path: string): boolean => /\.csv$/i.test(path);
export const fileName = (path: string): string => path.slice(path.lastIndexOf("/") + 1);
export const withoutEnding = (path: string): string => path.replace(/\.[^./]*$/, "");

/** It stays inside the project's folder, and every system can save it. */
export function isProjectPath(path: string): boolean {
  const isSound = (step: string): boolean => /^[^.\\:*?"<>|\p{Cc}][^\\:*?"<>|\p{Cc}]*$/u.test(step);
  return path.length <= 200 && (isRules(path) || isRoster(path)) && path.split("/").every(isSound);
}

/** "Hill Farm" gives "hill-farm". */
export function nameForFile(title: string): string {
  const words = title
    .toLowerCase()
    .replace(/['’]/g, "")
    .match(/[\p{L}\p{M}\p{N}_]+/gu);
  return words?.join("-").slice(0, 80) ?? "untitled";
}

/** Capitals don't tell files apart on Windows or a Mac. */
export function isTaken(files: Texts, path: string): boolean {
  return Object.keys(files).some((other) => other.toLowerCase() === path.toLowerCase());
}

export function freePath(files: Texts, wanted: string): string {
  const stem = withoutEnding(wanted);
  let path = wanted;
  for (let number = 2; isTaken(files, path); number++) path = `${stem}-${number}${wanted.slice(stem.length)}`;
  return path;
}
