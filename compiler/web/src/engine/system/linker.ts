// Links compiled rules to the engine, as compiler/wasm/wasm.h describes, and reuses their slots in its table.

export interface LinkableExports extends WebAssembly.Exports {
  memory: WebAssembly.Memory;
  __indirect_function_table: WebAssembly.Table;
}

interface Slots {
  /** The address of the module's data, by which the engine names it. */
  owner: number;
  first: number;
  count: number;
}

export class Linker {
  private readonly table: WebAssembly.Table;
  private readonly enginesOwn: number;
  /** In order. */
  private readonly taken: Slots[] = [];

  constructor(private readonly engine: LinkableExports) {
    this.table = engine.__indirect_function_table;
    this.enginesOwn = this.table.length;
  }

  /** Gives the address of its `ramrod_module`, or 0 if the browser has no memory for it. */
  link(bytes: Uint8Array<ArrayBuffer>, data: number, slotCount: number): number {
    try {
      const env = { ...this.engine, __memory_base: data, __table_base: this.takeSlots(data, slotCount) };
      const { exports } = new WebAssembly.Instance(new WebAssembly.Module(bytes), { env });
      return data + (exports.ramrod_module as WebAssembly.Global).value;
    } catch (error) {
      this.unlink(data);
      if (error instanceof RangeError) return 0;
      throw error;
    }
  }

  /** With its slots empty, nothing holds the module, and the browser frees its code. */
  unlink(data: number): void {
    const place = this.taken.findIndex((slots) => slots.owner === data);
    for (const { first, count } of place < 0 ? [] : this.taken.splice(place, 1)) {
      for (let slot = first; slot < first + count; slot++) this.table.set(slot, null);
    }
  }

  private takeSlots(owner: number, count: number): number {
    let first = this.enginesOwn;
    let place = 0;
    for (const slots of this.taken) {
      if (slots.first - first >= count) break;
      first = slots.first + slots.count;
      place++;
    }
    if (first + count > this.table.length) this.table.grow(first + count - this.table.length);
    this.taken.splice(place, 0, { owner, first, count });
    return first;
  }
}
