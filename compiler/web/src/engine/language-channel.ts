// The language server, in a worker of its own. Edits that wait for it are sent as one, and a worker that takes
// the place of a lost one is told what that one knew.

import type { DidChangeTextDocumentParams, Position, TextDocumentItem } from "vscode-languageserver-protocol";
import type { LanguageChannel } from "./engine";
import type { Files } from "./requests";
import type { Runner } from "./runner";

interface Sent {
  id?: number | string;
  method?: string;
  params?: Partial<DidChangeTextDocumentParams>;
}

const OPEN = "textDocument/didOpen";
const CHANGE = "textDocument/didChange";
const CLOSE = "textDocument/didClose";
const INTERNAL_ERROR = -32603;

function offsetOf(text: string, { line, character }: Position): number {
  const lines = text.split(/(?<=\n|\r(?!\n))/, line + 1);
  const length = (lines[line] ?? "").replace(/\r?\n?$/, "").length;
  return lines.slice(0, line).join("").length + Math.min(character, length);
}

function changed(before: string, changes: DidChangeTextDocumentParams["contentChanges"]): string {
  let text = before;
  for (const change of changes) {
    text =
      "range" in change
        ? text.slice(0, offsetOf(text, change.range.start)) + change.text + text.slice(offsetOf(text, change.range.end))
        : change.text;
  }
  return text;
}

export class WorkerLanguageChannel implements LanguageChannel {
  private runner: Runner;
  private readonly listeners = new Set<(message: string) => void>();
  /** The first is in hand. */
  private readonly queue: Sent[] = [];
  private readonly greetings = new Map<string, Sent>();
  private readonly documents = new Map<string, TextDocumentItem>();
  private files: Files = {};
  private isClosed = false;

  constructor(private readonly newRunner: () => Runner) {
    this.runner = newRunner();
  }

  send(text: string): void {
    const message: Sent = JSON.parse(text);
    const last = this.queue.length > 1 ? this.queue.at(-1) : undefined;
    if (
      message.method === CHANGE &&
      last?.method === CHANGE &&
      last.params?.textDocument?.uri === message.params?.textDocument?.uri
    ) {
      const contentChanges = [last, message].flatMap(({ params }) => params?.contentChanges ?? []);
      last.params = { ...message.params, contentChanges };
    } else if (this.queue.push(message) === 1) {
      void this.sendAll();
    }
  }

  subscribe(listener: (message: string) => void): void {
    this.listeners.add(listener);
  }

  unsubscribe(listener: (message: string) => void): void {
    this.listeners.delete(listener);
  }

  setFiles(files: Files): void {
    this.files = files;
  }

  close(): void {
    this.isClosed = true;
    this.listeners.clear();
    this.runner.end();
  }

  private async sendAll(): Promise<void> {
    for (let message = this.queue[0]; message && !this.isClosed; message = this.queue[0]) {
      // An edit may mend what broke the last worker, so the next one starts from the edited text.
      const isRemembered = this.remember(message);
      const isRestarted = this.runner.hasEnded;
      if (isRestarted) await this.restart();
      if (!(isRestarted && isRemembered)) await this.deliver(message);
      this.queue.shift();
    }
  }

  /** True if a restart would pass it on, and it needs no reply. */
  private remember(message: Sent): boolean {
    const { method, params } = message;
    const named = params?.textDocument;
    const open = named && this.documents.get(named.uri);
    if (method === OPEN && named) this.documents.set(named.uri, { ...named } as TextDocumentItem);
    else if (method === CLOSE && named) this.documents.delete(named.uri);
    else if (method === CHANGE && open)
      Object.assign(open, named, { text: changed(open.text, params?.contentChanges ?? []) });
    return method === OPEN || method === CLOSE || method === CHANGE;
  }

  private async restart(): Promise<void> {
    this.runner = this.newRunner();
    for (const greeting of this.greetings.values())
      await this.runner.run({ message: JSON.stringify(greeting), files: this.files });
    for (const textDocument of this.documents.values()) await this.deliver({ method: OPEN, params: { textDocument } });
  }

  private async deliver(message: Sent): Promise<void> {
    const { id, method } = message;
    if (method === "initialize" || method === "initialized") this.greetings.set(method, message);
    const { result, replies = [] } = await this.runner.run({
      message: JSON.stringify({ jsonrpc: "2.0", ...message }),
      files: this.files,
    });
    if (result.status !== "done") {
      this.runner.end();
      const error = { code: INTERNAL_ERROR, message: result.report };
      if (id !== undefined && method !== undefined) replies.push(JSON.stringify({ jsonrpc: "2.0", id, error }));
    }
    // A listener that throws must not stop the queue.
    for (const reply of replies) for (const listener of this.listeners) queueMicrotask(() => listener(reply));
  }
}
