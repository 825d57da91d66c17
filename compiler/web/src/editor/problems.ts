// The server's messages, as a list and as marks in the text.
import { setDiagnostics } from "@codemirror/lint";
import { effect, signal, untracked } from "@preact/signals";
import type * as lsp from "vscode-languageserver-protocol";
import type { Message } from "../engine";
import { openPath, textOf } from "../project/store";
import { type Fix, fixesFor, offsetIn } from "./commands";
import { viewOf } from "./documents";
import { diagnostics, placeOf, uriOf } from "./server";

const MOST_WITH_FIXES = 12;

export interface Problem extends Message {
  path: string;
  range: lsp.Range;
  fixes: readonly Fix[];
}

/** It is null until the server has first spoken. */
export const problems = signal<readonly Problem[] | null>(null);

function problemOf(path: string, { message, severity, range, relatedInformation = [] }: lsp.Diagnostic): Problem {
  const [text = "", ...hints] = (typeof message === "string" ? message : (message as lsp.MarkupContent).value).split(
    "\n",
  );
  const remarks = [
    ...hints.map((hint) => ({ place: null, text: hint })),
    ...relatedInformation.map((related) => ({ place: placeOf(related.location), text: related.message })),
  ];
  return {
    path,
    range,
    isError: (severity ?? 1) === 1,
    name: null,
    place: placeOf({ uri: uriOf(path), range }),
    text,
    remarks,
    fixes: [],
  };
}

/** The server repeats a mistake at the top of each file that it stops, as "in FILE:LINE: …", with its true place. */
function atItsSource(problem: Problem): Problem {
  const source = problem.remarks.find(({ place }) => place !== null);
  const text = /^in .+?:\d+: (.*)/.exec(problem.text)?.[1];
  if (!source?.place || !text?.endsWith(source.text)) return problem;
  return { ...problem, text, place: source.place, remarks: problem.remarks.filter((remark) => remark !== source) };
}

/** Each problem once, where it can be put right. */
export function distinct(all: readonly Problem[]): Problem[] {
  const kept = new Map<string, Problem>();
  for (const problem of all.map(atItsSource)) {
    const key = JSON.stringify([problem.place, problem.text]);
    if (!kept.get(key)?.fixes.length) kept.set(key, problem);
  }
  return [...kept.values()];
}

effect(() => {
  const published = diagnostics.value;
  let isCurrent = true;
  untracked(async () => {
    const found = [...published]
      .filter(([path]) => textOf(path) !== undefined)
      .flatMap(([path, list]) => list.map((diagnostic) => ({ path, diagnostic })));
    found.sort((one, other) => (one.diagnostic.severity ?? 1) - (other.diagnostic.severity ?? 1));
    const listed = found.map(({ path, diagnostic }) => problemOf(path, diagnostic));
    problems.value = published.size === 0 ? null : listed;
    const fixes = await Promise.all(
      found.slice(0, MOST_WITH_FIXES).map(({ path, diagnostic }) => fixesFor(path, diagnostic)),
    );
    if (isCurrent && fixes.flat().length > 0)
      problems.value = listed.map((problem, index) => ({ ...problem, fixes: fixes[index] ?? [] }));
  });
  return () => {
    isCurrent = false;
  };
});

effect(() => {
  const path = openPath.value;
  const here = problems.value?.filter((problem) => problem.path === path);
  const view = here && untracked(() => viewOf(path));
  if (!here || !view) return;
  const marks = here.map(({ range, isError, text, remarks, fixes }) => ({
    from: offsetIn(view.state.doc, range.start),
    to: offsetIn(view.state.doc, range.end),
    severity: isError ? ("error" as const) : ("warning" as const),
    message: [text, ...remarks.map((remark) => remark.text)].join("\n"),
    actions: fixes.map(({ title, apply }) => ({ name: title, apply })),
  }));
  view.dispatch(setDiagnostics(view.state, marks));
});
