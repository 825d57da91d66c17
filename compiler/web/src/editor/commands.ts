// What the language server does on request. These reach files that have no editor yet, and names in quotes.
import type { Text } from "@codemirror/state";
import { signal } from "@preact/signals";
import type * as lsp from "vscode-languageserver-protocol";
import type { Place } from "../engine";
import { fileName } from "../project/paths";
import { files, isShipped, openPath } from "../project/store";
import { askText, counted, tell } from "../ui";
import { editFile, showPlace, viewOf } from "./documents";
import { ask, pathOf, placeOf, uriOf } from "./server";

const NO_NAME = "Put the cursor in a name first.";

export function offsetIn(doc: Text, { line, character }: lsp.Position): number {
  if (line >= doc.lines) return doc.length;
  const { from, to } = doc.line(line + 1);
  return Math.min(from + character, to);
}

/** The last answer to "Find every use". */
export const uses = signal<readonly Place[] | null>(null);

export function cursor(): { position: lsp.Position } {
  const state = viewOf(openPath.value)?.state;
  const at = state?.selection.main.from ?? 0;
  const line = state?.doc.lineAt(at) ?? { number: 1, from: 0 };
  return { position: { line: line.number - 1, character: at - line.from } };
}

function applyEdit(edit: lsp.WorkspaceEdit): void {
  const changes = Object.entries(edit.changes ?? {}).map(([uri, edits]) => ({ path: pathOf(uri), edits }));
  const shipped = changes.find(({ path }) => isShipped(path));
  if (shipped) throw new Error(`That would change ${fileName(shipped.path)}, which comes with Ramrod.`);
  const shown = openPath.value;
  for (const { path, edits } of changes) {
    const doc = viewOf(path)?.state.doc;
    if (doc)
      editFile(
        path,
        edits.map(({ range, newText }) => ({
          from: offsetIn(doc, range.start),
          to: offsetIn(doc, range.end),
          insert: newText,
        })),
      );
  }
  if (changes.length > 1) {
    openPath.value = shown;
    tell(`That changed ${counted(changes.length, "file")}. Each has its own undo.`);
  }
}

/** Asks for an edit, and makes it unless the text has changed meanwhile. */
async function applyAnswer(answer: () => Promise<lsp.WorkspaceEdit | null | undefined>): Promise<void> {
  const before = files.value;
  const edit = await answer();
  if (edit && files.value === before) applyEdit(edit);
}

/** Makes a command of some work, and says what the server or the work refuses. */
export function command(work: (path: string) => Promise<void>): () => boolean {
  return () => {
    work(openPath.value).catch((error: { message: string }) => tell(error.message, "warning"));
    return true;
  };
}

export const goToDefinition = command(async (path) => {
  const [found] = [(await ask<lsp.Location | lsp.Location[]>("definition", path, cursor())) ?? []].flat();
  if (found) showPlace(placeOf(found));
  else tell(NO_NAME);
});

export const findUses = command(async (path) => {
  const found = await ask<lsp.Location[]>("references", path, { ...cursor(), context: { includeDeclaration: true } });
  if (found?.length) uses.value = found.map(placeOf);
  else tell(NO_NAME);
});

export const renameAtCursor = command(async (path) => {
  const where = cursor();
  const found = await ask<lsp.Range | { range: lsp.Range; placeholder: string }>("prepareRename", path, where);
  const doc = viewOf(path)?.state.doc;
  if (!found || !doc) return tell(NO_NAME);
  const value =
    "placeholder" in found ? found.placeholder : doc.sliceString(offsetIn(doc, found.start), offsetIn(doc, found.end));
  const newName = await askText({ title: "Rename everywhere", label: "New name", value, action: "Rename" });
  if (newName !== undefined) await applyAnswer(() => ask("rename", path, { ...where, newName }));
});

export const tidy = command((path) =>
  applyAnswer(async () => {
    const edits = await ask<lsp.TextEdit[]>("formatting", path, { options: { tabSize: 2, insertSpaces: true } });
    if (!edits?.length) tell("There is nothing to tidy, or a mistake must be put right first.");
    return edits?.length ? { changes: { [uriOf(path)]: edits } } : null;
  }),
);

export interface Fix {
  title: string;
  apply(): void;
}

export async function fixesFor(path: string, diagnostic: lsp.Diagnostic): Promise<Fix[]> {
  const request = { range: diagnostic.range, context: { diagnostics: [diagnostic] } };
  const before = files.value;
  const actions = (await ask<lsp.CodeAction[]>("codeAction", path, request).catch(() => null)) ?? [];
  return actions.map(({ title, edit }) => ({
    title,
    apply: command(async () => {
      if (edit && files.value === before) applyEdit(edit);
    }),
  }));
}
