import { startCompletion } from "@codemirror/autocomplete";
import { openSearchPanel } from "@codemirror/search";
import type { EditorView } from "@codemirror/view";
import {
  ArrowRightToLine,
  CircleHelp,
  FlaskConical,
  ListPlus,
  ListTree,
  Pencil,
  Search,
  TextSearch,
  WandSparkles,
  Wrench,
} from "lucide-preact";
import type { JSX } from "preact";
import type * as lsp from "vscode-languageserver-protocol";
import { command, findUses, goToDefinition, renameAtCursor, tidy } from "../editor/commands";
import { inOpenFile } from "../editor/documents";
import { explainAtCursor } from "../editor/explain";
import { ask, placeOf, uriOf } from "../editor/server";
import { isRules, isShipped, openPath, showPlace } from "../frame";
import { Dialog, Menu, showDialog } from "../ui";
import { panel } from "./Findings";

function Outline({
  symbols,
  choose,
}: {
  symbols: readonly lsp.DocumentSymbol[];
  choose: (range: lsp.Range) => void;
}): JSX.Element {
  return (
    <ul class="choices">
      {symbols.map((symbol) => (
        <li key={JSON.stringify(symbol.range)}>
          <button type="button" onClick={() => choose(symbol.selectionRange)}>
            {symbol.name} <span class="faint">{symbol.detail}</span>
          </button>
          {symbol.children && <Outline symbols={symbol.children} choose={choose} />}
        </li>
      ))}
    </ul>
  );
}

async function showOutline(path: string): Promise<void> {
  const symbols = (await ask<lsp.DocumentSymbol[]>("documentSymbol", path, {})) ?? [];
  const range = await showDialog<lsp.Range>((close) => (
    <Dialog title="Outline" onClose={() => close()}>
      {symbols.length === 0 ? (
        <p>Nothing in this file has a name yet.</p>
      ) : (
        <Outline symbols={symbols} choose={close} />
      )}
    </Dialog>
  ));
  if (range) showPlace(placeOf({ uri: uriOf(path), range }));
}

function suggest(view: EditorView): void {
  view.focus();
  startCompletion(view);
}

function runExamples(): void {
  panel.value = "examples";
}

/** Every key has a line here, for a phone and for those who don't know the keys. */
export function Tools(): JSX.Element {
  const path = openPath.value;
  const reads = isRules(path);
  const writes = reads && !isShipped(path);
  const items = [
    reads && { title: "What is this?", icon: CircleHelp, keys: "F1", run: () => inOpenFile(explainAtCursor) },
    writes && { title: "What can go here?", icon: ListPlus, keys: "Ctrl+Space", run: () => inOpenFile(suggest) },
    reads && { title: "Go to where it is defined", icon: ArrowRightToLine, keys: "F12", run: goToDefinition },
    reads && { title: "Find every use", icon: TextSearch, keys: "Shift+F12", run: findUses },
    writes && { title: "Rename everywhere", icon: Pencil, keys: "F2", run: renameAtCursor },
    reads && { title: "Outline", icon: ListTree, run: command(showOutline) },
    { title: "Find and replace", icon: Search, keys: "Ctrl+F", run: () => inOpenFile(openSearchPanel) },
    writes && { title: "Tidy the layout", icon: WandSparkles, keys: "Shift+Alt+F", run: tidy },
    { title: "Run the examples", icon: FlaskConical, run: runExamples },
  ];
  return (
    <Menu icon={Wrench} label="Tools" items={items}>
      <span class="tools-word">Tools</span>
    </Menu>
  );
}
