// The connection to the language server, which lasts as long as a project is open.
import { hoverTooltips, LSPClient, serverCompletion, signatureHelp } from "@codemirror/lsp-client";
import { effect, signal, untracked } from "@preact/signals";
import DOMPurify from "dompurify";
import type * as lsp from "vscode-languageserver-protocol";
import type { LanguageChannel, Place } from "../engine";
import { engine } from "../frame/engine";
import { isRules } from "../project/paths";
import { files, isShipped, projectId, textOf } from "../project/store";
import { rulesLanguage } from "./colouring";

const PROJECT_FOLDER = "/project/";
/** It can be short, since edits that wait for the server are sent as one. */
const PAUSE_IN_TYPING = 10;
const MOST_WAIT = 20_000;

export const uriOf = (path: string): string =>
  `file://${(isShipped(path) ? path : PROJECT_FOLDER + path).split("/").map(encodeURIComponent).join("/")}`;

export function pathOf(uri: string): string {
  const path = decodeURIComponent(new URL(uri).pathname);
  return path.startsWith(PROJECT_FOLDER) ? path.slice(PROJECT_FOLDER.length) : path;
}

export function placeOf({ uri, range: { start, end } }: lsp.Location): Place {
  const path = pathOf(uri);
  const lines = textOf(path)?.split("\n", end.line + 1) ?? [];
  const column = ({ line, character }: lsp.Position): number => [...(lines[line] ?? "").slice(0, character)].length + 1;
  return { path, line: start.line + 1, column: column(start), endLine: end.line + 1, endColumn: column(end) };
}

/** What the server last said of each file, by its path. */
export const diagnostics = signal<ReadonlyMap<string, readonly lsp.Diagnostic[]>>(new Map());

function noteDiagnostics(from: LSPClient, { uri, version, diagnostics: found }: lsp.PublishDiagnosticsParams): boolean {
  const path = pathOf(uri);
  const file = from.workspace.getFile(uriOf(path));
  const isCurrent =
    file === null || ((version ?? file.version) === file.version && file.getView()?.state.doc === file.doc);
  if (isCurrent) diagnostics.value = new Map(diagnostics.value).set(path, found);
  return true;
}

/** Prose in a hover may be a stranger's, so it keeps only its emphasis and layout. */
function plainMarkup(html: string): string {
  const tags = "p br hr b i em strong code pre span ul ol li table thead tbody tr th td h1 h2 h3 h4";
  return DOMPurify.sanitize(html, { ALLOWED_TAGS: tags.split(" "), ALLOWED_ATTR: ["align"] });
}

let connection: { id: string | null; client: LSPClient; channel: LanguageChannel; listing: string } | null = null;

export function client(): LSPClient {
  if (connection?.id === projectId.peek()) return connection.client;
  connection?.client.disconnect();
  connection?.channel.close();
  const made = new LSPClient({
    rootUri: uriOf(""),
    timeout: MOST_WAIT,
    sanitizeHTML: plainMarkup,
    highlightLanguage: () => rulesLanguage,
    notificationHandlers: { "textDocument/publishDiagnostics": noteDiagnostics },
    extensions: [
      serverCompletion(),
      hoverTooltips(),
      signatureHelp(),
      {
        clientCapabilities: {
          textDocument: {
            publishDiagnostics: { versionSupport: true, relatedInformation: true },
            documentSymbol: { hierarchicalDocumentSymbolSupport: true },
            rename: { prepareSupport: true },
            codeAction: { codeActionLiteralSupport: { codeActionKind: { valueSet: ["quickfix"] } } },
          },
        },
      },
    ],
  });
  connection = { id: projectId.peek(), client: made, channel: engine.languageServer(), listing: "" };
  untracked(sendClosedFiles);
  made.connect(connection.channel);
  return made;
}

/** The text of rules travels as edits, so the whole project is sent only when its files or lists change. */
function sendClosedFiles(): void {
  if (connection === null) return;
  const { workspace } = connection.client;
  const isOpen = (path: string): boolean => isRules(path) && workspace.getFile(uriOf(path)) !== null;
  const listing = JSON.stringify(
    Object.entries(files.value).map(([path, text]) => (isOpen(path) ? path : [path, text])),
  );
  if (listing !== connection.listing) connection.channel.setFiles(files.value);
  connection.listing = listing;
}

/** Asks about the text as it is now. */
export async function ask<Answer>(method: string, path: string, params: object): Promise<Answer | null> {
  client().sync();
  return client().request(`textDocument/${method}`, { textDocument: { uri: uriOf(path) }, ...params });
}

effect(() => {
  projectId.value;
  diagnostics.value = new Map();
});

effect(() => {
  files.value;
  const timer = setTimeout(() => {
    if (connection?.id !== projectId.peek()) return;
    sendClosedFiles();
    connection.client.sync();
  }, PAUSE_IN_TYPING);
  return () => clearTimeout(timer);
});
