// The CRC-32 of a zip's entries, which fflate writes but does not check.
const TABLE = Uint32Array.from({ length: 256 }, (_, byte) => {
  let rest = byte;
  for (let bit = 0; bit < 8; bit++) rest = (rest >>> 1) ^ (rest & 1 ? 0xedb88320 : 0);
  return rest;
});

export function crcOf(bytes: Uint8Array): number {
  let rest = ~0;
  for (const byte of bytes) rest = (rest >>> 8) ^ (TABLE[(rest ^ byte) & 0xff] ?? 0);
  return ~rest >>> 0;
}

const END_MARK = 0x06054b50;
const END_SIZE = 22;
const WIDE_LOCATOR_MARK = 0x07064b50;
const WIDE_LOCATOR_SIZE = 20;
const ENTRY_MARK = 0x02014b50;
const ENTRY_SIZE = 46;

/** What the zip's index says of each entry, in its order. It throws if the index leads outside the zip. */
export function listedCrcs(zip: Uint8Array): number[] {
  const view = new DataView(zip.buffer, zip.byteOffset, zip.length);
  const short = (at: number): number => view.getUint16(at, true);
  const long = (at: number): number => view.getUint32(at, true);
  let end = zip.length - END_SIZE;
  while (long(end) !== END_MARK) end--;
  const locator = end - WIDE_LOCATOR_SIZE;
  const isWide = locator >= 0 && long(locator) === WIDE_LOCATOR_MARK;
  const crcs: number[] = [];
  for (let at = long(isWide ? long(locator + 8) + 48 : end + 16); long(at) === ENTRY_MARK; ) {
    crcs.push(long(at + 16));
    at += ENTRY_SIZE + short(at + 28) + short(at + 30) + short(at + 32);
  }
  return crcs;
}
