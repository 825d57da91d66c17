import "./editor.css";
import { acceptCompletion, closeBrackets, closeBracketsKeymap } from "@codemirror/autocomplete";
import { defaultKeymap, historyKeymap } from "@codemirror/commands";
import { bracketMatching, indentOnInput, syntaxHighlighting } from "@codemirror/language";
import { lintGutter, lintKeymap } from "@codemirror/lint";
import { search, searchKeymap } from "@codemirror/search";
import { EditorState, type Extension } from "@codemirror/state";
import {
  drawSelection,
  EditorView,
  highlightActiveLine,
  highlightActiveLineGutter,
  highlightSpecialChars,
  keymap,
  lineNumbers,
} from "@codemirror/view";
import { fileName, isRules } from "../project/paths";
import { isShipped } from "../project/store";
import { colours, rulesLanguage } from "./colouring";
import { findUses, goToDefinition, renameAtCursor, tidy } from "./commands";
import { explainAtCursor } from "./explain";
import { mentions } from "./mentions";
import { client, uriOf } from "./server";

const forRules = (path: string): Extension => [
  rulesLanguage,
  syntaxHighlighting(colours),
  indentOnInput(),
  bracketMatching(),
  closeBrackets(),
  client().plugin(uriOf(path)),
  mentions(path),
  keymap.of([
    ...closeBracketsKeymap,
    { key: "Tab", run: acceptCompletion },
    { key: "F1", run: explainAtCursor },
    { key: "F2", run: renameAtCursor },
    { key: "F12", run: goToDefinition, shift: findUses },
    { key: "Shift-Alt-f", run: tidy },
  ]),
];

/** Tab is left to move the focus, so that a keyboard is never trapped in the text. */
export const extensionsFor = (path: string): Extension => [
  isRules(path) ? forRules(path) : [],
  EditorState.readOnly.of(isShipped(path)),
  EditorView.contentAttributes.of({ "aria-label": `The text of ${fileName(path)}` }),
  EditorView.lineWrapping,
  lineNumbers(),
  lintGutter(),
  drawSelection(),
  highlightActiveLine(),
  highlightActiveLineGutter(),
  highlightSpecialChars(),
  search({ top: true }),
  keymap.of([...defaultKeymap, ...historyKeymap, ...searchKeymap, ...lintKeymap]),
];
