// Each file that has been shown or edited has one editor, and so one undo history, whoever changes it.
import * as commands from "@codemirror/commands";
import type { ChangeSpec, Extension, Text } from "@codemirror/state";
import { EditorView } from "@codemirror/view";
import { effect, signal } from "@preact/signals";
import type { Place } from "../engine";
import { goTo, route } from "../frame/route";
import { files, isShipped, mainPath, openPath, projectId, textOf, writeFile } from "../project/store";

const views = new Map<string, EditorView>();
let extensionsFor: (path: string) => Extension = () => [];

/** Counts the times that the text has been asked to come forward, which on a phone hides the map. */
export const textWanted = signal(0);
export const history = signal({ canUndo: false, canRedo: false });

export function setExtensions(source: (path: string) => Extension): void {
  extensionsFor = source;
}

export function noteHistory(): void {
  const state = views.get(openPath.peek())?.state;
  history.value = {
    canUndo: state !== undefined && commands.undoDepth(state) > 0,
    canRedo: state !== undefined && commands.redoDepth(state) > 0,
  };
}

export function viewOf(path: string): EditorView | null {
  const text = textOf(path);
  if (text === undefined) return null;
  const save = EditorView.updateListener.of((update) => {
    if (!update.docChanged) return;
    writeFile(path, update.state.doc.toString());
    noteHistory();
  });
  const view =
    views.get(path) ?? new EditorView({ doc: text, extensions: [commands.history(), save, extensionsFor(path)] });
  views.set(path, view);
  return view;
}

/** Where a line and column of the engine's lie in the file's text, as an index of its string. */
export function offsetOf(path: string, line: number, column: number): number {
  const doc = viewOf(path)?.state.doc;
  if (doc === undefined) return 0;
  const { from, text } = doc.line(Math.min(Math.max(line, 1), doc.lines));
  return from + [...text].slice(0, Math.max(column - 1, 0)).join("").length;
}

/** Makes one step of the undo history, and puts the file in the editor. It is false if the file is shipped. */
export function editFile(path: string, changes: ChangeSpec): boolean {
  const view = isShipped(path) ? null : viewOf(path);
  if (view === null) return false;
  openPath.value = path;
  const changeSet = view.state.changes(changes);
  let first: number | undefined;
  changeSet.iterChangedRanges((_from, _to, start) => {
    first ??= start;
  });
  view.dispatch({
    changes: changeSet,
    annotations: commands.isolateHistory.of("full"),
    effects: first === undefined ? [] : EditorView.scrollIntoView(first, { y: "nearest" }),
  });
  return true;
}

/** Selects a place in the text. With `quietly`, the screen and the keyboard's focus stay where they are. */
export function showPlace(place: Place, { quietly = false } = {}): void {
  const view = viewOf(place.path);
  if (view === null) return;
  openPath.value = place.path;
  const anchor = offsetOf(place.path, place.line, place.column);
  const head = Math.max(anchor, offsetOf(place.path, place.endLine, place.endColumn));
  view.dispatch({ selection: { anchor, head }, effects: EditorView.scrollIntoView(anchor, { y: "center" }) });
  if (quietly) return;
  if (route.peek().screen !== "write") goTo("write");
  textWanted.value++;
}

export function inOpenFile(command: (view: EditorView) => unknown): void {
  const view = viewOf(openPath.peek());
  if (view !== null) command(view);
}

export const undo = (): void => inOpenFile(commands.undo);
export const redo = (): void => inOpenFile(commands.redo);

/** Leaves the common start and end alone, so that the cursor keeps its place. */
function differenceFrom(doc: Text, text: string): ChangeSpec | null {
  const old = doc.toString();
  if (old === text) return null;
  const shorter = Math.min(old.length, text.length);
  let start = 0;
  let end = 0;
  while (start < shorter && old[start] === text[start]) start++;
  while (end < shorter - start && old[old.length - 1 - end] === text[text.length - 1 - end]) end++;
  return { from: start, to: old.length - end, insert: text.slice(start, text.length - end) };
}

let viewsProject: string | null = null;

// Text also changes in another tab, or when a version is restored.
effect(() => {
  const isOtherProject = viewsProject !== projectId.value;
  viewsProject = projectId.value;
  const texts = files.value;
  for (const [path, view] of views) {
    const text = texts[path];
    if (isOtherProject || (text === undefined && !isShipped(path))) {
      view.destroy();
      view.dom.remove();
      views.delete(path);
    } else if (text !== undefined) {
      const changes = differenceFrom(view.state.doc, text);
      if (changes !== null) view.dispatch({ changes, annotations: commands.isolateHistory.of("full") });
    }
  }
  if (!isShipped(openPath.peek()) && !(openPath.peek() in texts)) openPath.value = mainPath.peek();
});
