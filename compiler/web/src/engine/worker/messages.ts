// What passes between the page and a worker. A worker has one job at a time.
import type { Files } from "../requests";
import type { PlayState, Progress, Result } from "../results";

export interface Start {
  module: WebAssembly.Module;
  shipped: Files;
}

export interface Call {
  /** As in compiler/web/engine/bridge/operations.c. */
  name: string;
  request: object;
  files?: Files;
  encoding?: string;
}

export interface LanguageJob {
  message: string;
  files: Files;
}

export type Job = Call | LanguageJob;

export interface Outcome {
  result: Result;
  /** After a job that starts or steps a game. */
  game?: { state: PlayState; record: string };
  /** From the language server. */
  replies?: string[];
  /** The worker is unsound, or holds so much memory that a fresh one is better. */
  condition?: "broken" | "bloated";
}

export type News = { progress: Progress } | { outcome: Outcome };
