// Unpacks the engine from the script that compiler/web/engine/tools/pack.ts writes.

/** Each is gzipped, and then in base 64. */
export interface PackedEngine {
  wasm: string;
  texts: string;
}

export interface PackedTexts {
  worker: string;
  shipped: Record<string, string>;
}

export interface EngineParts {
  module: WebAssembly.Module;
  workerUrl: string;
  shipped: Record<string, string>;
}

function unzipped(base64: string): Response {
  const characters = atob(base64);
  const bytes = new Uint8Array(characters.length);
  for (let i = 0; i < bytes.length; i++) bytes[i] = characters.charCodeAt(i);
  return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip")));
}

/** It is there if the page holds build/web/engine.js, in an earlier script. */
export const pagesEngine = (): PackedEngine | undefined => (globalThis as { ramrodEngine?: PackedEngine }).ramrodEngine;

/** The page's WebAssembly, changed and packed again. */
export async function repacked(change: (wasm: Uint8Array) => Uint8Array<ArrayBuffer>): Promise<string> {
  const wasm = new Uint8Array(await unzipped(pagesEngine()?.wasm ?? "").arrayBuffer());
  const zipped = await new Response(
    new Blob([change(wasm)]).stream().pipeThrough(new CompressionStream("gzip")),
  ).arrayBuffer();
  return btoa(Array.from(new Uint8Array(zipped), (byte) => String.fromCharCode(byte)).join(""));
}

export async function unpackEngine(packed: PackedEngine | undefined): Promise<EngineParts> {
  if (packed === undefined) throw new Error("the page does not hold the engine");
  const [module, texts] = await Promise.all([
    unzipped(packed.wasm)
      .arrayBuffer()
      .then((bytes) => WebAssembly.compile(bytes)),
    unzipped(packed.texts).json() as Promise<PackedTexts>,
  ]);
  const workerUrl = URL.createObjectURL(new Blob([texts.worker], { type: "text/javascript" }));
  return { module, workerUrl, shipped: texts.shipped };
}
