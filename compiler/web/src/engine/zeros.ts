// A playable page's engine is the workshop's, with zeros for all that playing never reaches. They take no room once
// it is compressed, and the workshop can make such a page without holding a second engine.

export type Stretch = readonly [start: number, length: number];

export function withZeros(wasm: Uint8Array, stretches: readonly Stretch[]): Uint8Array<ArrayBuffer> {
  const copy = new Uint8Array(wasm);
  for (const [start, length] of stretches) copy.fill(0, start, start + length);
  return copy;
}
