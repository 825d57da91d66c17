// The licences of all that the page holds.
import { readdirSync, readFileSync } from "node:fs";
import type { ManualPage } from "../src/manual/page";
import { escaped } from "./manual";

const notice = (title: string, text: string): string =>
  `<details><summary>${escaped(title)}</summary><pre>${escaped(text)}</pre></details>`;

function packageNotice(folder: string): string {
  const { name, version, license } = JSON.parse(readFileSync(`${folder}/package.json`, "utf8"));
  const texts = readdirSync(folder, { withFileTypes: true }).filter(
    (file) => file.isFile() && /^licen[cs]e/i.test(file.name),
  );
  return notice(
    `${name} ${version} (${license})`,
    texts.map((file) => readFileSync(`${folder}/${file.name}`, "utf8")).join("\n"),
  );
}

export function notices(web: string, engineNotices: string): ManualPage {
  const { packages } = JSON.parse(readFileSync(`${web}/package-lock.json`, "utf8"));
  const used = Object.entries<{ dev?: boolean; optional?: boolean }>(packages).filter(
    ([path, { dev, optional }]) => path !== "" && !dev && !optional,
  );
  const each = [
    notice("The engine's libraries", engineNotices),
    ...used.map(([path]) => packageNotice(`${web}/${path}`)),
  ];
  const html = `<h1>Notices</h1><p>The workshop is built with these libraries. Each has a licence of its own.</p>${each.join("")}`;
  return { id: "notices", title: "Notices", html, examples: [] };
}

/** A playable page holds only a few of the packages. The engine's notices have those of its worker. */
export function playableNotices(web: string, engineNotices: string): string {
  const packages = ["preact", "@preact/signals", "@preact/signals-core", "lucide-preact"];
  const each = packages.map((name) => packageNotice(`${web}/node_modules/${name}`));
  return notice("The engine's libraries", engineNotices) + each.join("");
}
