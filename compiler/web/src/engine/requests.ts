// The requests of compiler/ops/ramrod_ops.h, which says what each field means. The names are the same, in
// camel case, and whatever is left out is zero.

export type Format = "text" | "json" | "html" | "markdown" | "csv" | "svg";

/** A number of 64 bits. Write it as digits if it may be above Number.MAX_SAFE_INTEGER. */
export type Wide = number | string;

/** Files by their paths. Bytes are decoded as they would be from a disk. */
export type Files = Readonly<Record<string, string | Uint8Array>>;

export interface Rules {
  path: string;
  variants?: readonly string[];
  /** Each NAME=VALUE. */
  settings?: readonly string[];
}

export interface NewRequest {
  kind: "scenario" | "variant" | "rules";
  name: string;
  base?: string;
}

export interface CheckRequest {
  paths: readonly string[];
  variants?: readonly string[];
  settings?: readonly string[];
  formats?: readonly Format[];
}

export interface ReadRequest {
  path: string;
}

export interface ColumnsRequest {
  rules: Rules;
  roster: string;
  sides?: readonly string[];
  uses?: readonly string[];
  measures?: readonly string[];
}

export interface FormatRequest {
  path: string;
}

export interface TestRequest {
  rules: Rules;
}

export interface ShowRequest {
  rules: Rules;
  name?: string;
  formats: readonly Format[];
}

export interface SceneRequest {
  rules: Rules;
}

/** In micrometres, from the south-west corner. */
export interface Point {
  x: number;
  y: number;
}

export interface GestureRequest {
  rules: Rules;
  gesture: "move unit" | "turn unit" | "add unit" | "remove unit" | "draw area" | "reshape area" | "remove area";
  index?: number;
  kind?: number;
  points?: readonly Point[];
  facing?: number;
  form?: "circle" | "rectangle" | "polygon" | "path" | "cells";
  size?: number;
}

export interface OddsRequest {
  rules: Rules;
  procedure: string;
  /** Each NAME=VALUE. */
  arguments?: readonly string[];
  /** Up to four values, with commas between, for their joint chances. */
  of?: string;
  /** Each NAME=VALUES. With these, `against` or `beside`, the answer is a table: see docs/odds.md. */
  sweeps?: readonly string[];
  /** A variant. */
  against?: string;
  /** In place of a variant: another version of the rules. */
  beside?: Version;
  effort?: number;
  isExact?: boolean;
  explains?: boolean;
  samples?: Wide;
  seed?: Wide;
  formats: readonly Format[];
}

export interface Games {
  count?: Wide;
  /** The command line's usual seed is 1. */
  seed?: Wide;
  players?: string;
  jobs?: number;
}

export interface Piece {
  combination: number;
  first: number;
  count: number;
}

export interface SimRequest {
  rules: Rules;
  games?: Games;
  margin?: number;
  /** Each NAME=VALUES. */
  sweeps?: readonly string[];
  /** In place of sweeps: every plan against every other. */
  comparesPlans?: boolean;
  /** In place of sweeps: random, tactics and search on each side. */
  comparesSkill?: boolean;
  /** Only for one whole run, with no search. It is played on one worker. */
  samplesFights?: boolean;
  shard?: number;
  shardCount?: number;
  piece?: Piece;
  formats: readonly Format[];
}

export interface MergeRequest {
  paths: readonly string[];
  merging?: "shards" | "pieces" | "list unplayed";
  margin?: number;
  formats: readonly Format[];
}

export interface Version {
  rules: Rules;
  copy?: string;
  overlay?: Files;
  name?: string;
}

export interface DiffRequest {
  old: Version;
  newer: Version;
  /** 1 as a rule; 0 leaves out the odds. */
  effort: number;
  games?: Games;
  /** For authors, in place of the errata for players. */
  inFull?: boolean;
  tellsAll?: boolean;
  formats: readonly Format[];
}

export interface PrintRequest {
  rules: Rules;
  units?: "as written" | "inches" | "centimetres";
  inFull?: boolean;
  asCards?: boolean;
  formats: readonly Format[];
}

export interface PlayableRequest {
  rules: Rules;
  blank?: string;
}

export interface BuildRequest {
  rules: Rules;
  folder: string;
  leavesOutLibrary?: boolean;
}

export interface PlayRequest {
  /** A scenario, or a record to go on with. */
  rules: Rules;
  players?: string;
  dice?: "as recorded" | "seeded" | "table";
  mode?: "as recorded" | "play" | "umpire" | "resolver";
  hasSeed?: boolean;
  seed?: Wide;
  number?: Wide;
  isUnattended?: boolean;
  /** The game is told with only what this side knows. */
  side?: string;
}

export interface StepRequest {
  entry?: string;
  width?: number;
  formats: readonly Format[];
}

export interface QueryRequest {
  query: "map" | "point" | "places" | "unit" | "fields" | "turns" | "procedures" | "preview";
  text?: string;
  unit?: number;
  x?: number;
  y?: number;
}

export interface ReplayRequest {
  path: string;
  side?: string;
  formats: readonly Format[];
}

/** The operations that take one request and keep nothing. */
export interface Requests {
  new: NewRequest;
  check: CheckRequest;
  read: ReadRequest;
  columns: ColumnsRequest;
  format: FormatRequest;
  test: TestRequest;
  show: ShowRequest;
  scene: SceneRequest;
  gesture: GestureRequest;
  odds: OddsRequest;
  sim: SimRequest;
  merge: MergeRequest;
  diff: DiffRequest;
  print: PrintRequest;
  playable: PlayableRequest;
  build: BuildRequest;
  replay: ReplayRequest;
}
