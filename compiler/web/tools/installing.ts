// The files beside the page that let a browser install it and open it offline.
import { readFileSync, writeFileSync } from "node:fs";
import { initWasm, Resvg } from "@resvg/resvg-wasm";
import { build } from "esbuild";

export const BAR_COLOUR = "#1e3046";
const ICON_SIZES = [192, 512];

export async function writeInstallingFiles(web: string, folder: string, edition: string): Promise<void> {
  await initWasm(readFileSync(`${web}/node_modules/@resvg/resvg-wasm/index_bg.wasm`));
  const drawing = readFileSync(`${web}/src/frame/icon.svg`);
  const icons = ICON_SIZES.map((size) => {
    const picture = new Resvg(drawing, { fitTo: { mode: "width", value: size }, background: BAR_COLOUR });
    writeFileSync(`${folder}/icon-${size}.png`, picture.render().asPng());
    return { src: `icon-${size}.png`, sizes: `${size}x${size}`, type: "image/png" };
  });
  const manifest = {
    name: "Ramrod",
    description: "Write, test, print and play tabletop wargames.",
    start_url: "index.html",
    display: "standalone",
    background_color: BAR_COLOUR,
    theme_color: BAR_COLOUR,
    icons,
  };
  writeFileSync(`${folder}/manifest.json`, JSON.stringify(manifest, null, 2));
  const kept = ["index.html", "manifest.json", ...icons.map((icon) => icon.src)];
  await build({
    absWorkingDir: process.cwd(),
    entryPoints: [`${web}/src/frame/offline.ts`],
    outfile: `${folder}/offline.js`,
    bundle: true,
    define: { EDITION: JSON.stringify(edition), KEPT_FILES: JSON.stringify(kept) },
  });
}
