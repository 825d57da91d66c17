// All that a page sees of the engine. No promise here is rejected: whatever goes wrong, even a worker that
// hangs or traps, is a result with a message.
import type { Files, Format, PlayRequest, QueryRequest, Requests, SimRequest, StepRequest } from "./requests";
import type { PlayState, Progress, Result } from "./results";

/** Holds `rules/…` and `examples/…`. Imports find the shipped rules by themselves, as `use "brigade"`. */
export const SHIPPED_FOLDER = "/ramrod";
/** Where a path that does not start with a slash is. */
export const PROJECT_FOLDER = "/project";

export interface Watching {
  /** On abort, the call gives "cancelled" at once. */
  signal?: AbortSignal;
  onProgress?: (progress: Progress) => void;
}

export interface CallOptions extends Watching {
  /** The project, by paths such as "club.rules" or "lists/army.csv". */
  files?: Files;
  /** Of any file whose bytes are not Unicode; Windows-1252 as a rule. */
  encoding?: string;
  /** A later call on the same topic, such as "odds", cancels this one. Use it for whatever follows typing. */
  topic?: string;
}

/**
 * A game in progress. Its calls are answered in order. If one is cancelled, the game goes on from its record,
 * which brings other dice unless it stood at a question.
 */
export interface Game {
  readonly state: PlayState;
  /** The game so far, brought up to date by each step. To go on later, play a file that holds it. */
  readonly record: string;
  step(request: StepRequest, watching?: Watching): Promise<Result>;
  /** It changes nothing. play.ts types the answers. */
  query(request: QueryRequest, watching?: Watching): Promise<Result>;
  /** Text is the record, JSON the position and the whole report, and HTML the replay page. */
  view(formats: readonly Format[], watching?: Watching): Promise<Result>;
  close(): void;
}

/** Whole JSON-RPC messages, with no headers. It fits the Transport of CodeMirror's LSP client. */
export interface LanguageChannel {
  send(message: string): void;
  subscribe(listener: (message: string) => void): void;
  unsubscribe(listener: (message: string) => void): void;
  /** What the server reads for files that are not open. "club.rules" is `file:///project/club.rules`. */
  setFiles(files: Files): void;
  close(): void;
}

export interface Engine {
  run<Name extends keyof Requests>(name: Name, request: Requests[Name], options?: CallOptions): Promise<Result>;
  /** `sim` on every core, or on `games.jobs` workers. If it is cancelled, it still answers for the games that had ended. */
  simulate(request: SimRequest, options?: CallOptions): Promise<Result>;
  /** The result's text is the heading. There is a game only if it is done. */
  play(request: PlayRequest, options?: CallOptions): Promise<{ result: Result; game: Game | null }>;
  /** It has a worker of its own. If that is lost, a new one is told of the open files. */
  languageServer(): LanguageChannel;
  /** The text of the shipped files, by paths such as "/ramrod/examples/weehawken.rules". */
  shippedFiles(): Promise<Record<string, string>>;
  close(): void;
}
