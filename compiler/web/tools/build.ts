// Writes the workshop as one page, and beside it the blank playable page.
// Its arguments are TOP RAMROD ENGINE_SCRIPT ENGINE_FOLDER ENGINE_NOTICES PAGE
import { createHash } from "node:crypto";
import { existsSync, mkdtempSync, readdirSync, readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join, resolve } from "node:path";
import { deflateSync, gzipSync } from "node:zlib";
import { build, type Plugin } from "esbuild";
import type { PackedEngine, PackedTexts } from "../src/engine/unpack";
import { withZeros } from "../src/engine/zeros";
import { gallery } from "./gallery";
import { BAR_COLOUR, writeInstallingFiles } from "./installing";
import { manual } from "./manual";
import { notices, playableNotices } from "./notices";
import { unusedStretches } from "./unused";

const WEB = "compiler/web";
const [top = "", ramrod = "", engineScript = "", engineFolder = "", engineNotices = "", pagePath = ""] =
  process.argv.slice(2);
process.chdir(top);

const read = (path: string): string => readFileSync(path, "utf8");
const hashOf = (text: string): string => createHash("sha256").update(text).digest("base64");

function registrations(): string {
  const paths = readdirSync(`${WEB}/src`).map((folder) => resolve(WEB, "src", folder, "register.tsx"));
  return paths
    .filter(existsSync)
    .map((path) => `import ${JSON.stringify(path)};`)
    .join("\n");
}

/** Supplies the modules that src/built.d.ts declares. */
function builtModules(scratch: string): Plugin {
  const sources: Record<string, () => string> = {
    "built:registrations": registrations,
    "built:playable": () => `export default ${JSON.stringify({ parts: blankPage.split(tableEngine.wasm), unused })}`,
    "built:gallery": () => `export default ${JSON.stringify(gallery(ramrod, scratch))}`,
    "built:manual": () => `export default ${JSON.stringify([...manual(), notices(WEB, read(engineNotices))])}`,
  };
  return {
    name: "built",
    setup(bundler) {
      bundler.onResolve({ filter: /^built:/ }, ({ path }) => ({ path, namespace: "built" }));
      bundler.onLoad({ filter: /./, namespace: "built" }, ({ path }) => ({
        contents: sources[path]?.(),
        resolveDir: top,
      }));
    },
  };
}

async function bundle(entry: string): Promise<{ script: string; style: string }> {
  const scratch = mkdtempSync(join(tmpdir(), "ramrod-"));
  try {
    const { outputFiles } = await build({
      entryPoints: [`${WEB}/src/${entry}`],
      absWorkingDir: top,
      outdir: scratch,
      write: false,
      bundle: true,
      minify: true,
      legalComments: "none",
      target: ["chrome111", "firefox121", "safari16.4"],
      loader: { ".svg": "dataurl" },
      plugins: [builtModules(scratch)],
    });
    const output = (ending: string): string => outputFiles.find((file) => file.path.endsWith(ending))?.text ?? "";
    return { script: output(".js"), style: output(".css") };
  } finally {
    rmSync(scratch, { recursive: true });
  }
}

/** A page shown in a frame is under the workshop's policy, so the scripts of printed pages are named in it. */
function printedScripts(): string[] {
  const paths = readdirSync("compiler/print", { recursive: true, encoding: "utf8" });
  return paths.filter((path) => path.endsWith(".js")).map((path) => `\n${read(`compiler/print/${path}`)}`);
}

/** Only our own scripts run, and nothing can be fetched or sent. */
function policy(scripts: readonly string[]): string {
  return [
    "default-src 'none'",
    `script-src 'wasm-unsafe-eval' ${scripts.map((script) => `'sha256-${hashOf(script)}'`).join(" ")}`,
    "style-src 'unsafe-inline'",
    "img-src data: blob: 'self'",
    "worker-src blob: 'self'",
    "manifest-src 'self'",
    "connect-src 'none'",
    "form-action 'none'",
    "base-uri 'none'",
  ].join("; ");
}

// Inside a script, these would change where HTML thinks that it ends.
const inScript = (text: string): string => text.replace(/<(?=!--|\/?script)/gi, "\\x3c");

async function pageOf(entry: string, earlier: readonly string[], head: string): Promise<string> {
  const { script, style } = await bundle(entry);
  const scripts = [...earlier, script].map(inScript);
  return `<!DOCTYPE html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="${policy([...scripts, ...printedScripts()])}">
<meta name="viewport" content="width=device-width, initial-scale=1, interactive-widget=resizes-content">
<meta name="theme-color" content="${BAR_COLOUR}">
<title>Ramrod</title>
<link rel="icon" href="data:image/svg+xml,${encodeURIComponent(read(`${WEB}/src/frame/icon.svg`))}">
${head}
<style>${style}</style>
</head>
<body>
<noscript>Ramrod needs JavaScript, which this browser has turned off.</noscript>
${scripts.map((text) => `<script>${text}</script>`).join("\n")}
</body>
</html>
`;
}

const dataElement = (id: string, json: string): string => `<script type="application/json" id="${id}">${json}</script>`;
const licences = `"${deflateSync(playableNotices(WEB, read(engineNotices))).toString("base64url")}"`;
const wasm = readFileSync(`${engineFolder}/workshop.wasm`);
const unused = unusedStretches(wasm, read(`${engineFolder}/workshop.map`), read(`${engineFolder}/table.map`));
const pack = (content: Uint8Array | string): string => gzipSync(content, { level: 9 }).toString("base64");
// A playable page's scenario holds all of its rules.
const tableTexts: PackedTexts = { worker: read(`${engineFolder}/worker.js`), shipped: {} };
const tableEngine: PackedEngine = { wasm: pack(withZeros(wasm, unused)), texts: pack(JSON.stringify(tableTexts)) };
// The engine is data, not script, since the policy's hash would not fit the workshop's own packing of it.
// compiler/ops/playable.c puts the scenario in.
const blankPage = await pageOf(
  "play/standalone.tsx",
  [],
  dataElement("scenario", "") + dataElement("notices", licences) + dataElement("engine", JSON.stringify(tableEngine)),
);
const page = await pageOf("main.tsx", [read(engineScript)], '<link rel="apple-touch-icon" href="icon-192.png">');
writeFileSync(join(dirname(pagePath), "playable.html"), blankPage);
await writeInstallingFiles(WEB, dirname(pagePath), hashOf(page));
writeFileSync(`${pagePath}.part`, page);
renameSync(`${pagePath}.part`, pagePath);
