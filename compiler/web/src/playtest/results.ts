// The JSON of docs/playtesting.md.
import type { Share } from "../answers";

export interface Games {
  games: number;
  outcomes: (Share & { result: string; games: number })[];
  sides: { side: string; player: string; points: number }[];
  turns: { mean: number; shortest: number; longest: number; endings: { turn: number; games: number }[] };
  survival: (Share & { unit: string; side: string; group: string | null })[];
  effects: { kind: string; name: string; games: number; times: number }[];
  always_in_reserve: string[];
  seldom_scoring: string[];
  /** Only with `samplesFights`. */
  fights?: { summary: string; seldom: string[] };
}

export interface Combination extends Games {
  settings: Record<string, string>;
  most_even: boolean;
}

export interface Study extends Games {
  scenario: string;
  interrupted: boolean;
  sweep?: Combination[];
  /** The rows' `settings` then give each side's plan or player. */
  compares?: "plans" | "skill";
  summary?: string[];
}
