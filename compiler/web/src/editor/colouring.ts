// Colours rules by the grammar that other editors use, so that there is only one to keep.
import { StreamLanguage } from "@codemirror/language";
import { highlightCode, tagHighlighter, tags } from "@lezer/highlight";
import grammar from "../../../../docs/editor/ramrod.tmLanguage.json";

const TOKENS: readonly (readonly [scope: string, token: string])[] = [
  ["comment.line.documentation", "docComment"],
  ["comment", "comment"],
  ["constant", "number"],
  ["string", "string"],
  ["keyword.operator.word", "operatorKeyword"],
  ["keyword.control", "keyword"],
  ["storage", "keyword"],
  ["entity", "className"],
];

function tokenFor(scope: string | undefined): string | null {
  return TOKENS.find(([start]) => scope?.startsWith(start))?.[1] ?? null;
}

interface Pattern {
  match: string;
  name?: string;
  captures?: Record<string, { name: string } | undefined>;
}

const PATTERNS = (grammar.patterns as Pattern[]).map(({ match, name, captures = {} }) => ({
  expression: new RegExp(match.replace("(?i)", ""), match.startsWith("(?i)") ? "dyi" : "dy"),
  token: tokenFor(name),
  groups: Object.entries(captures).map(([group, scope]) => ({ group: Number(group), token: tokenFor(scope?.name) })),
}));

type Span = { end: number; token: string | null };

function spansAt(line: string, at: number): Span[] {
  for (const { expression, token, groups } of PATTERNS) {
    expression.lastIndex = at;
    const found = expression.exec(line);
    if (!found?.[0]) continue;
    const inner = groups.flatMap((captured) => {
      const range = found.indices?.[captured.group];
      return range
        ? [
            { end: range[0], token },
            { end: range[1], token: captured.token },
          ]
        : [];
    });
    const spans = [...inner, { end: expression.lastIndex, token }];
    return spans.filter((span, index) => span.end > (spans[index - 1]?.end ?? at));
  }
  return [{ end: at + 1, token: null }];
}

export const rulesLanguage = StreamLanguage.define<{ waiting: Span[]; depth: number }>({
  name: "ramrod",
  startState: () => ({ waiting: [], depth: 0 }),
  token(stream, state) {
    if (stream.sol() || state.waiting.length === 0) state.waiting = spansAt(stream.string, stream.pos);
    const { end, token } = state.waiting.shift() as Span;
    stream.pos = end;
    if (stream.current() === "{") state.depth++;
    if (stream.current() === "}") state.depth = Math.max(state.depth - 1, 0);
    return token;
  },
  indent: (state, textAfter, context) => Math.max(state.depth - Number(textAfter.startsWith("}")), 0) * context.unit,
  // A quote is as often inches, so it is not closed for the writer.
  languageData: {
    commentTokens: { line: "#" },
    indentOnInput: /^\s*\}$/,
    closeBrackets: { brackets: ["(", "[", "{"] },
  },
});

export const colours = tagHighlighter([
  { tag: tags.docComment, class: "code-prose" },
  { tag: tags.comment, class: "code-note" },
  { tag: tags.number, class: "code-amount" },
  { tag: tags.string, class: "code-text" },
  { tag: tags.operatorKeyword, class: "code-word" },
  { tag: tags.keyword, class: "code-keyword" },
  { tag: tags.className, class: "code-name" },
]);

/** Colours the text that an element holds. */
export function colourElement(element: Element): void {
  const code = element.textContent ?? "";
  element.replaceChildren();
  const add = (textContent: string, className: string): void =>
    element.append(Object.assign(document.createElement("span"), { textContent, className }));
  highlightCode(code, rulesLanguage.parser.parse(code), colours, add, () => element.append("\n"));
}
