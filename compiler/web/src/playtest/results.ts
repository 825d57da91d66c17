// The JSON of docs/playtesting.md.
import type { Share } from "../answers";

export interface Games {
  games: number;
  outcomes: (Share & { result: string; games: number })[];
  sides: { side: string; player: string; points: number }[];
  turns: { mean: number; shortest: number; longest: number; endings: { turn: number; games: number }[] };
  survival: (Share & { unit: string; side: string; group: string | null })[];
  effects: { kind: string; name: string; games: number; times: number }[];
}

export interface Combination extends Games {
  settings: Record<string, string>;
  most_even: boolean;
}

export interface Study extends Games {
  scenario: string;
  interrupted: boolean;
  sweep?: Combination[];
}
