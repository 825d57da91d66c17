import "./write.css";
import { effect, signal } from "@preact/signals";
import { FileText, Lock, PanelRightClose, PanelRightOpen, Redo2, Undo2 } from "lucide-preact";
import type { JSX } from "preact";
import { useEffect, useLayoutEffect, useRef } from "preact/hooks";
import { history, noteHistory, textWanted, viewOf } from "../editor/documents";
import { isShipped, mainPath, openPath, redo, textOf, undo } from "../frame";
import { Guarded } from "../frame/App";
import { panes } from "../frame/screens";
import { startFile } from "../start/NewDialog";
import { Button, Tabs } from "../ui";
import { FileTabs } from "./FileTabs";
import { Findings } from "./Findings";
import { Tools } from "./Tools";

const TEXT = "text";
const narrowness = matchMedia("(max-width: 960px)");
const isNarrow = signal(narrowness.matches);
narrowness.addEventListener("change", () => {
  isNarrow.value = narrowness.matches;
});

/** A narrow screen shows the text or one pane, and a wide one the text with a pane beside it. */
const alone = signal(TEXT);
const beside = signal<string | null>(null);
const isBesideHidden = signal(false);
let focusGiven = 0;

effect(() => {
  textWanted.value;
  alone.value = TEXT;
});

function Editor(): JSX.Element {
  const holder = useRef<HTMLDivElement>(null);
  const path = openPath.value;
  const view = viewOf(path);
  const wanted = textWanted.value;
  // The server checks the files that have editors, and the main one always matters.
  viewOf(mainPath.value);
  useLayoutEffect(() => {
    if (view === null) return undefined;
    holder.current?.append(view.dom);
    view.dispatch({ scrollIntoView: wanted === focusGiven });
    noteHistory();
    // The list of mistakes, or a phone's keyboard, may come up over the line that is being typed.
    const resizing = new ResizeObserver(() => view.hasFocus && view.dispatch({ scrollIntoView: true }));
    resizing.observe(view.dom);
    return () => {
      resizing.disconnect();
      view.dom.remove();
    };
  }, [view]);
  useLayoutEffect(() => {
    if (wanted !== focusGiven) view?.focus();
    focusGiven = wanted;
  }, [wanted]);
  return (
    <>
      {isShipped(path) && textOf(path) !== undefined && (
        <p class="read-only row">
          <Lock /> This file comes with Ramrod, and is only for reading.
          <button type="button" class="link" onClick={() => startFile("variant", { joinsProject: true, base: path })}>
            Change it with a variant
          </button>
        </p>
      )}
      <div id="editor" ref={holder} />
    </>
  );
}

/** Undo works wherever the focus is, since the map edits the same text. */
function undoByKey(event: KeyboardEvent): void {
  const isTyping = (event.target as Element).closest("input, textarea, dialog, .cm-editor") !== null;
  const key = event.key.toLowerCase();
  if (isTyping || event.defaultPrevented || !(event.ctrlKey || event.metaKey) || (key !== "z" && key !== "y")) return;
  event.preventDefault();
  (key === "y" || event.shiftKey ? redo : undo)();
}

function UndoButtons(): JSX.Element {
  return (
    <>
      <Button kind="quiet" icon={Undo2} label="Undo" disabled={!history.value.canUndo} onClick={undo} />
      <Button kind="quiet" icon={Redo2} label="Redo" disabled={!history.value.canRedo} onClick={redo} />
    </>
  );
}

function NarrowWrite(): JSX.Element {
  const pane = panes.find(({ id }) => id === alone.value);
  const tabs = [{ id: TEXT, title: "Text", icon: FileText }, ...panes];
  return (
    <div class="write narrow">
      <div class="strip">
        <Tabs
          label="Views"
          tabs={tabs}
          value={alone.value}
          onChange={(id) => {
            alone.value = id;
          }}
        />
        <UndoButtons />
        {pane === undefined && <Tools />}
      </div>
      {pane === undefined ? (
        <section class="text" aria-label="Text">
          <div class="strip">
            <FileTabs />
          </div>
          <Editor />
          <Findings />
        </section>
      ) : (
        <section key={pane.id} class="pane" aria-label={pane.title}>
          <Guarded Component={pane.Component} />
        </section>
      )}
    </div>
  );
}

function WideWrite(): JSX.Element {
  const pane = panes.find(({ id }) => id === beside.value) ?? panes[0];
  const isHidden = isBesideHidden.value;
  const toggle = (
    <Button
      kind="quiet"
      icon={isHidden ? PanelRightOpen : PanelRightClose}
      label={`${isHidden ? "Show" : "Hide"} the side panel`}
      onClick={() => {
        isBesideHidden.value = !isHidden;
      }}
    />
  );
  return (
    <div class="write">
      <section class="text" aria-label="Text">
        <div class="strip">
          <FileTabs />
          <UndoButtons />
          <Tools />
          {pane && isHidden && toggle}
        </div>
        <Editor />
        <Findings />
      </section>
      {pane && !isHidden && (
        <div class="side">
          <div class="strip">
            <Tabs
              label="Beside the text"
              tabs={panes}
              value={pane.id}
              onChange={(id) => {
                beside.value = id;
              }}
            />
            {toggle}
          </div>
          <section key={pane.id} class="pane" aria-label={pane.title}>
            <Guarded Component={pane.Component} />
          </section>
        </div>
      )}
    </div>
  );
}

export function Write(): JSX.Element {
  useEffect(() => {
    addEventListener("keydown", undoByKey);
    return () => removeEventListener("keydown", undoByKey);
  }, []);
  return isNarrow.value ? <NarrowWrite /> : <WideWrite />;
}
