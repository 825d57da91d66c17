// node build/web/ramrod.mjs COMMAND...: the command line on the browser's engine.
import { readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { instantiate, type SystemExports } from "../system/instance";
import { realDisk } from "./real-disk";

interface CommandExports extends SystemExports {
  __main_void(): number;
}

// Node would warn that WASI is an experiment. Only the arguments and the standard streams go through it.
process.removeAllListeners("warning");
const { WASI } = await import("node:wasi");
const wasi = new WASI({ version: "preview1", args: ["ramrod", ...process.argv.slice(2)], env: process.env });

const beside = (path: string): string => fileURLToPath(new URL(path, import.meta.url));
const module = new WebAssembly.Module(readFileSync(beside(import.meta.url.replace(/mjs$/, "wasm"))));
const { exports } = instantiate<CommandExports>(module, realDisk(beside("../ramrod")), () => ({
  wasi_snapshot_preview1: wasi.wasiImport,
}));
wasi.initialize({ exports });
process.exitCode = exports.__main_void();
