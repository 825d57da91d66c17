// JSON to and from the tokens of compiler/web/engine/system/json_text.c. Inside JavaScript, every key and
// scalar is a string that keeps its token's letter, so no number is rounded and no key is moved.

type Tagged = string | Tagged[] | { [key: string]: Tagged };

const DEEPEST = 2048;
const STRING = /"([sw])([^"\\]*(?:\\.[^"\\]*)*)"/g;
const SCALAR = /"[^"\\]*(?:\\.[^"\\]*)*"|-?(?:0|[1-9]\d*)(?:\.\d+)?(?:[eE][-+]?\d+)?|true|false|null/g;
const ESCAPE = /\\(?:u00(..)|.)/g;
const NOT_FOR_C = /[\0\p{Surrogate}]/u;

function taggedValue(first: string, next: () => string): Tagged {
  if (first === "[") {
    const list: Tagged[] = [];
    for (let token = next(); token !== "]"; token = next()) list.push(taggedValue(token, next));
    return list;
  }
  if (first !== "{") return first;
  const object: Record<string, Tagged> = {};
  for (let key = next(); key !== "]"; key = next()) object[key] = taggedValue(next(), next);
  return object;
}

/** Jansson writes the digits of an escape in capitals. */
function quoted(text: string): string {
  if (!text.includes("\\u")) return `"${text}"`;
  return `"${text.replace(ESCAPE, (whole, digits?: string) => (digits ? `\\u00${digits.toUpperCase()}` : whole))}"`;
}

export function jsonOfTokens(joined: string, isIndented: boolean): string {
  const tokens = joined.split("\0");
  let at = 0;
  const next = (): string => tokens[at++] ?? "]";
  const tagged = JSON.stringify(taggedValue(next(), next), null, isIndented ? 2 : 0);
  const json = tagged.replace(STRING, (_, letter: string, text: string) => (letter === "s" ? quoted(text) : text));
  return isIndented ? `${json}\n` : json;
}

function addTokens(tokens: string[], value: Tagged, depth: number): void {
  if (depth >= DEEPEST) throw new SyntaxError("it is nested too deeply");
  if (typeof value === "string") {
    if (NOT_FOR_C.test(value)) throw new SyntaxError("it holds what is not text");
    tokens.push(value);
    return;
  }
  tokens.push(Array.isArray(value) ? "[" : "{");
  for (const [key, member] of Object.entries(value)) {
    if (!Array.isArray(value)) {
      if (!key.startsWith("s")) throw new SyntaxError("a key is not in quotes");
      addTokens(tokens, key, depth);
    }
    addTokens(tokens, member, depth + 1);
  }
  tokens.push("]");
}

/** Null if it is not JSON. */
export function tokensOfJson(bytes: Uint8Array): string | null {
  try {
    const text = new TextDecoder("utf-8", { fatal: true, ignoreBOM: true }).decode(bytes);
    const tagged = text.replace(SCALAR, (scalar) => (scalar.startsWith('"') ? `"s${scalar.slice(1)}` : `"w${scalar}"`));
    const tokens: string[] = [];
    addTokens(tokens, JSON.parse(tagged), 0);
    return tokens.join("\0");
  } catch {
    return null;
  }
}
