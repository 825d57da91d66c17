// The shipped scenarios, with maps drawn by the native program.
import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { headingOf } from "../src/project/heading";
import type { Game } from "../src/start/game";

/** The table alone, without the title, rulers and key. */
function cropped(svg: string): string {
  const [, width, height] = /<rect class="ground" width="([\d.]+)" height="([\d.]+)"/.exec(svg) ?? [];
  if (width === undefined) throw new Error("the map has no ground to crop to");
  const frame = `viewBox="0 0 ${width} ${height}" width="${width}" height="${height}"`;
  return svg.replace(/viewBox="[^"]*" width="[^"]*" height="[^"]*"/, frame);
}

function gameIn(file: string, ramrod: string, scratch: string): Game {
  const text = readFileSync(`examples/${file}`, "utf8");
  const heading = headingOf(text);
  execFileSync(ramrod, ["print", `examples/${file}`, "-o", `${scratch}/map.svg`], { stdio: "pipe" });
  const briefing = /(?:^## .*\n)+/m.exec(text)?.[0].replace(/^## /gm, "").replaceAll("\n", " ") ?? "";
  const sentences = briefing.trim().split(/(?<=\.) /);
  return {
    file,
    text,
    title: heading?.title ?? file,
    rules: headingOf(readFileSync(`rules/${heading?.base}.rules`, "utf8"))?.title ?? "",
    summary: sentences.slice(0, 2).join(" "),
    map: cropped(readFileSync(`${scratch}/map.svg`, "utf8")),
  };
}

/** The fullest come first. */
export function gallery(ramrod: string, scratch: string): Game[] {
  const files = readdirSync("examples").filter((file) => file.endsWith(".rules"));
  return files.map((file) => gameIn(file, ramrod, scratch)).sort((one, other) => other.text.length - one.text.length);
}
