// Loads a module beside a host as compiler/wasm/wasm.h says, calls its `run`, and prints each check.
import { readFileSync } from "node:fs";

const [host, guest] = process.argv.slice(2).map((path) => new WebAssembly.Module(readFileSync(path)));
const engine = new WebAssembly.Instance(host).exports;
const sizes = [...new Uint8Array(WebAssembly.Module.customSections(guest, "dylink.0")[0])].slice(2);
const nextSize = () => (sizes[0] < 128 ? sizes.shift() : (sizes.shift() & 127) + 128 * nextSize());
const [dataSize, , tableSize] = [nextSize(), nextSize(), nextSize()];
const base = engine.memory.grow(1 + (dataSize >> 16)) << 16;
const bytes = Buffer.from(engine.memory.buffer).fill(0xaa, base);
const stack = engine.__stack_pointer.value;
const env = {
  ...engine,
  __memory_base: base,
  __table_base: engine.__indirect_function_table.grow(tableSize),
  unknown: (value) => value,
  checked: (text, holds) => console.log(holds ? "ok" : `wrong: ${bytes.toString("utf8", text, bytes.indexOf(0, text))}`),
};
new WebAssembly.Instance(guest, { env }).exports.run();
if (engine.__stack_pointer.value !== stack) console.log("wrong: the stack has moved");
