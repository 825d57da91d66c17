// A phone has no pointer to hover with, and a keyboard none either.
import { activateHover, type EditorView } from "@codemirror/view";

export function explainAtCursor(view: EditorView): boolean {
  const { from } = view.state.selection.main;
  view.focus();
  view.dispatch({ scrollIntoView: true });
  activateHover(view, from, /\w/.test(view.state.sliceDoc(from, from + 1)) ? 1 : -1);
  return true;
}
