// The JSON of docs/odds.md.
import type { Share } from "../answers";

export interface Outcome extends Share {
  result: number | string;
  values?: (number | string)[];
  at_least?: number;
  exact?: string;
}

export interface Modifier {
  target: string;
  effect: string;
  file: string;
  line: number;
  p: number | null;
}

export interface Odds {
  outcomes: Outcome[];
  of?: string[];
  mean: number | null;
  exact_mean?: string;
  unit?: string;
  unresolved: number;
  choice?: string;
  samples?: number;
  modifiers?: Modifier[];
}

export interface Grid {
  title: string;
  row_names: string[];
  column_name: string | null;
  columns: string[];
  rows: { labels: string[]; texts: string[]; values: (number | null)[] }[];
}

export interface OddsTable {
  grids: Grid[];
  notes: string[];
}
