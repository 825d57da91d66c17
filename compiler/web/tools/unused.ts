// Finds the parts of the engine that playing never reaches. The linker decides: they are those that its map of the
// workshop's engine lists, and its map of an engine that only plays does not.
import type { Stretch } from "../src/engine/zeros";

const CODE_SECTION = 10;
const DATA_SECTION = 11;
const HEADER_SIZE = 8;
/** These lead to the rest, and differ between the two engines. */
const ALWAYS_KEPT = /^<internal>|_entry\.o:/;

interface Part {
  /** Such as "build/wasm32/compiler/ops/sim.o:(simulate)". */
  name: string;
  /** In memory; null for a function. */
  address: number | null;
  size: number;
}

/** A map has offsets in the file too, but those of lld 14 are a few bytes out. */
function partsIn(map: string): Part[] {
  return [...map.matchAll(/^ *(-|[\da-f]+) +[\da-f]+ +([\da-f]+) +(.+:\(.+\))$/gm)].map(
    ([, address = "", size = "", name = ""]) => ({
      name,
      address: address === "-" ? null : Number.parseInt(address, 16),
      size: Number.parseInt(size, 16),
    }),
  );
}

class Reader {
  at = HEADER_SIZE;

  constructor(private readonly bytes: Uint8Array) {}

  /** In LEB128. */
  number(): number {
    for (let value = 0, weight = 1; ; weight *= 128) {
      const byte = this.bytes[this.at++];
      if (byte === undefined) throw new Error("the engine is cut short");
      value += (byte & 127) * weight;
      if (byte < 128) return value;
    }
  }

  /** Steps over bytes that follow their count. */
  stretch(): Stretch {
    const length = this.number();
    this.at += length;
    return [this.at - length, length];
  }

  /** Reads each item of a section. */
  section<Item>(id: number, readItem: () => Item): Item[] {
    for (this.at = HEADER_SIZE; this.number() !== id; ) this.stretch();
    this.number();
    return Array.from({ length: this.number() }, readItem);
  }

  /** Its kind 0 is followed by `i32.const ADDRESS` and `end`. */
  segment(): { address: number; stretch: Stretch } {
    const [kind, , address] = [this.number(), this.number(), this.number(), this.number()];
    if (kind !== 0) throw new Error("the engine has data that is not at a fixed address");
    return { address, stretch: this.stretch() };
  }
}

function joined(stretches: readonly Stretch[]): Stretch[] {
  const all: Stretch[] = [];
  for (const [start, length] of stretches) {
    const last = all.at(-1);
    if (last && last[0] + last[1] === start) all[all.length - 1] = [last[0], last[1] + length];
    else all.push([start, length]);
  }
  return all;
}

/** Each can be filled with zeros. A function's last byte is left, and it is then valid code that traps. */
export function unusedStretches(wasm: Uint8Array, wholeMap: string, tableMap: string): Stretch[] {
  const used = new Set(partsIn(tableMap).map(({ name }) => name));
  const isUnused = ({ name }: Part): boolean => !used.has(name) && !ALWAYS_KEPT.test(name);
  const parts = partsIn(wholeMap);
  const functions = parts.filter(({ address }) => address === null);
  const reader = new Reader(wasm);
  const bodies = reader.section(CODE_SECTION, () => reader.stretch());
  const segments = reader.section(DATA_SECTION, () => reader.segment());
  if (bodies.length !== functions.length) throw new Error("the linker's map does not list the engine's functions");

  const code = bodies.flatMap(([start, length], index): Stretch[] =>
    isUnused(functions[index] as Part) ? [[start, length - 1]] : [],
  );
  const data = segments.flatMap(({ address: first, stretch: [start, length] }) =>
    parts
      .filter(isUnused)
      .flatMap(({ address, size }): Stretch[] =>
        address !== null && address >= first && address + size <= first + length
          ? [[start + address - first, size]]
          : [],
      ),
  );
  return joined([...code, ...data]);
}
