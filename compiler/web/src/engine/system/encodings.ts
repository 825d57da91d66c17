// Encodings as iconv has them: text is read up to the first damage, with any byte order mark kept.

export interface Decoded {
  text: string;
  isWhole: boolean;
}

const REPLACEMENT = "\ufffd";

/** TextDecoder has no UTF-32. */
function decodeUtf32(view: DataView, isLittleEndian: boolean): Decoded {
  let text = "";
  let at = 0;
  for (; at + 4 <= view.byteLength; at += 4) {
    const character = view.getUint32(at, isLittleEndian);
    if (character > 0x10ffff || (character >= 0xd800 && character <= 0xdfff)) break;
    text += String.fromCodePoint(character);
  }
  return { text, isWhole: at === view.byteLength };
}

function decoderFor(encoding: string): InstanceType<typeof TextDecoder> | null {
  try {
    return new TextDecoder(encoding, { ignoreBOM: true });
  } catch {
    return null;
  }
}

export function decode(encoding: string, bytes: Uint8Array): Decoded {
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  const isLittleEndian = !/BE$/i.test(encoding);
  if (/^UTF-32/i.test(encoding)) return decodeUtf32(view, isLittleEndian);
  const decoder = decoderFor(encoding);
  if (decoder === null) return { text: "", isWhole: false };
  // Unless it is given a stream, node takes Windows-1252 for Latin-1.
  const text = decoder.decode(bytes, { stream: true }) + decoder.decode();
  const wasWritten = (at: number): boolean =>
    decoder.encoding.startsWith("utf-16") &&
    2 * at + 1 < bytes.length &&
    view.getUint16(2 * at, isLittleEndian) === REPLACEMENT.charCodeAt(0);
  let damage = text.indexOf(REPLACEMENT);
  while (damage >= 0 && wasWritten(damage)) damage = text.indexOf(REPLACEMENT, damage + 1);
  return damage < 0 ? { text, isWhole: true } : { text: text.slice(0, damage), isWhole: false };
}

/** Browsers write only UTF-8, so this turns a decoder round. Null if a character is not one of its bytes. */
export function encode(encoding: string, text: string): Uint8Array | null {
  if (decoderFor(encoding) === null) return null;
  const characters = Array.from({ length: 256 }, (_, byte) => decode(encoding, Uint8Array.of(byte)).text);
  const bytes = Array.from(text, (character) => characters.indexOf(character));
  return bytes.includes(-1) ? null : Uint8Array.from(bytes);
}
