// Marks the other places in the file that mean the same as the name at the cursor.
import { type Extension, StateEffect, StateField } from "@codemirror/state";
import { Decoration, type DecorationSet, EditorView } from "@codemirror/view";
import type * as lsp from "vscode-languageserver-protocol";
import { openPath } from "../project/store";
import { cursor, offsetIn } from "./commands";
import { ask } from "./server";

const PAUSE = 300;
const MARK = Decoration.mark({ class: "mention" });
const show = StateEffect.define<DecorationSet>();

const marks = StateField.define<DecorationSet>({
  create: () => Decoration.none,
  update: (shown, change) =>
    change.effects.find((effect) => effect.is(show))?.value ??
    (change.docChanged || change.selection ? Decoration.none : shown),
  provide: (field) => EditorView.decorations.from(field),
});

async function markMentions(view: EditorView, path: string): Promise<void> {
  if (!view.hasFocus || openPath.value !== path) return;
  const { doc, selection } = view.state;
  const found = await ask<lsp.DocumentHighlight[]>("documentHighlight", path, cursor()).catch(() => null);
  if (!found || found.length < 2 || view.state.doc !== doc || view.state.selection !== selection) return;
  const spans = found.map(({ range }) => [offsetIn(doc, range.start), offsetIn(doc, range.end)] as const);
  const ranges = spans.filter(([from, to]) => from < to).map(([from, to]) => MARK.range(from, to));
  view.dispatch({ effects: show.of(Decoration.set(ranges, true)) });
}

export function mentions(path: string): Extension {
  let timer: ReturnType<typeof setTimeout> | undefined;
  const follow = EditorView.updateListener.of(({ selectionSet, docChanged, view }) => {
    if (!selectionSet || docChanged) return;
    clearTimeout(timer);
    timer = setTimeout(() => markMentions(view, path), PAUSE);
  });
  return [marks, follow];
}
