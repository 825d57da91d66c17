// Starts the engine's WebAssembly with all that compiler/web/engine/system asks of its host.
import { tokensOfCsv } from "./csv";
import { type Disk, diskImports } from "./disk";
import { decode, encode } from "./encodings";
import { jsonOfTokens, tokensOfJson } from "./json";
import { type LinkableExports, Linker } from "./linker";
import { EngineMemory } from "./memory";

export interface SystemExports extends LinkableExports {
  doWork(catcher: number): void;
}

function libraryImports(memory: EngineMemory): WebAssembly.ModuleImports {
  return {
    compose: (text: number) => memory.hold(memory.text(text).normalize("NFC")),
    decode: (encoding: number, bytes: number, length: number, isWhole: number) => {
      const decoded = decode(memory.text(encoding), memory.bytes(bytes, length));
      memory.bytes(isWhole, 1)[0] = Number(decoded.isWhole);
      return memory.hold(decoded.text);
    },
    encode: (encoding: number, text: number) => {
      const bytes = encode(memory.text(encoding), memory.text(text));
      return bytes === null ? -1 : memory.hold(bytes);
    },
    writeJson: (tokens: number, length: number, isIndented: number) =>
      memory.hold(jsonOfTokens(memory.text(tokens, length), isIndented !== 0)),
    readJson: (text: number, length: number) => {
      const tokens = tokensOfJson(memory.bytes(text, length));
      return tokens === null ? -1 : memory.hold(tokens);
    },
    readCsv: (text: number, length: number, separator: number) =>
      memory.hold(tokensOfCsv(memory.text(text, length), String.fromCharCode(separator))),
  };
}

/** `frontEnd` gives the imports that are particular to a page or to node. */
export function instantiate<Exports extends SystemExports>(
  module: WebAssembly.Module,
  disk: Disk,
  frontEnd: (memory: EngineMemory) => WebAssembly.Imports,
): { exports: Exports; memory: EngineMemory } {
  const memory = new EngineMemory((): ArrayBuffer => exports.memory.buffer);
  const host: WebAssembly.ModuleImports = {
    ...diskImports(disk, memory),
    ...libraryImports(memory),
    take: (room: number) => memory.take(room),
    seconds: () => performance.now() / 1000,
    randomBits: () => crypto.getRandomValues(new BigInt64Array(1))[0],
    linkModule: (bytes: number, length: number, data: number, slots: number) =>
      linker.link(memory.bytes(bytes, length), data, slots),
    unlinkModule: (data: number) => linker.unlink(data),
    // What is thrown is the catcher's address, which spares the making of a stack trace.
    throwTo: (catcher: number) => {
      throw catcher;
    },
    tryWork: (catcher: number) => {
      try {
        exports.doWork(catcher);
      } catch (thrown) {
        if (thrown !== catcher) throw thrown;
      }
    },
  };
  const exports = new WebAssembly.Instance(module, { ...frontEnd(memory), host }).exports as Exports;
  const linker = new Linker(exports);
  return { exports, memory };
}
