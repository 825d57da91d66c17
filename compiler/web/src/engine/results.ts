// What operations give back, as in compiler/ops/ramrod_ops.h.
import type { Format } from "./requests";

/** Lines and columns count from 1, and a column counts characters, not UTF-16 units. */
export interface Place {
  path: string;
  line: number;
  column: number;
  endLine: number;
  endColumn: number;
}

/** A second place to look at or, if it is nowhere, a hint. */
export interface Remark {
  place: Place | null;
  text: string;
}

export interface Message {
  isError: boolean;
  /** By which a warning can be silenced, or a page can tell an error for which it has its own advice. */
  name: string | null;
  place: Place | null;
  text: string;
  remarks: Remark[];
}

/** This and the other lists are in the order of their enums. */
export const STATUSES = ["done", "negative", "failed", "cancelled", "out of memory"] as const;
export type Status = (typeof STATUSES)[number];

export interface Result {
  status: Status;
  /** Those that were wanted and could be given. JSON is still text. */
  answers: Partial<Record<Format, string>>;
  files: Record<string, string>;
  messages: Message[];
  /** The first of the messages as a terminal shows them, or "". */
  report: string;
  /** The number of the game in which the rules went wrong, or 0. */
  failedGame: number;
}

export const ACTIVITIES = [
  "reading",
  "compiling",
  "optimising",
  "calculating",
  "comparing",
  "playing",
  "thinking",
] as const;
export type Activity = (typeof ACTIVITIES)[number];

export interface Progress {
  activity: Activity;
  label: string;
  done: number;
  /** 0 if it is not known. */
  total: number;
}

export const PLAY_STATES = ["goes on", "asks", "ended", "left", "failed"] as const;
export type PlayState = (typeof PLAY_STATES)[number];
