// Writes the script that holds the engine for a page. Usage: pack ENGINE.wasm WORKER.js SHIPPED_FILE...
import { readFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { SHIPPED_FOLDER } from "../../src/engine/engine";
import type { PackedEngine, PackedTexts } from "../../src/engine/unpack";

const [wasm = "", worker = "", ...paths] = process.argv.slice(2);
const pack = (content: Uint8Array | string): string => gzipSync(content, { level: 9 }).toString("base64");
const texts: PackedTexts = {
  worker: readFileSync(worker, "utf8"),
  shipped: Object.fromEntries(paths.map((path) => [`${SHIPPED_FOLDER}/${path}`, readFileSync(path, "utf8")])),
};
const packed: PackedEngine = { wasm: pack(readFileSync(wasm)), texts: pack(JSON.stringify(texts)) };
console.log(`globalThis.ramrodEngine = ${JSON.stringify(packed)};`);
