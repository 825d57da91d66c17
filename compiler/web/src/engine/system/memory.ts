// Text and bytes to and from the engine's memory. compiler/web/engine/system/host.h has the other side.

const encoder = new TextEncoder();
const decoder = new TextDecoder("utf-8", { ignoreBOM: true });
const NOTHING: Uint8Array = new Uint8Array();

export function bytesOf(content: string | Uint8Array): Uint8Array {
  return typeof content === "string" ? encoder.encode(content) : content;
}

/** The engine's memory is at most 2 GB, so no address is negative. */
export class EngineMemory {
  private held = NOTHING;

  constructor(private readonly buffer: () => ArrayBuffer) {}

  /** A view, which lasts until the engine next runs. */
  bytes(address: number, length: number): Uint8Array<ArrayBuffer> {
    return new Uint8Array(this.buffer(), address, length);
  }

  /** With no length, it ends at a zero. */
  text(address: number, length = new Uint8Array(this.buffer(), address).indexOf(0)): string {
    return decoder.decode(this.bytes(address, length));
  }

  /** Keeps it for the engine to take, and gives its length. */
  hold(content: string | Uint8Array): number {
    this.held = bytesOf(content);
    return this.held.length;
  }

  take(address: number): void {
    this.bytes(address, this.held.length).set(this.held);
    this.held = NOTHING;
  }
}
