// The JSON of a game in progress, as the "Games" part of ramrod_ops.h gives it. Lengths are in micrometres,
// with y to the north, and angles in degrees clockwise from north. docs/playing.md lists the entries.
import type { PlayState } from "./results";

/** A place in `Position.units`. An entry names a unit by its `entry`, since two may have one name. */
export type UnitId = number;

export interface TablePoint {
  x: number;
  y: number;
}

export type ValueKind = "number" | "length" | "angle" | "flag" | "name" | "unit" | "point" | "other";

export interface FieldValue {
  name: string;
  /** In words; "?" if it is another side's secret. */
  value: string;
  /** It is as its troop has it or, outside units, as it started. */
  is_usual: boolean;
}

export interface UnitState {
  name: string;
  /** Short, for a counter: "B2". */
  tag: string;
  entry: string;
  /** Places in `Position.sides` and `Position.groups`. */
  side: number | null;
  group: number | null;
  troop: string | null;
  /** "hidden" is for an enemy that the viewer cannot see. */
  presence: "in play" | "in reserve" | "removed" | "departed" | "unused" | "hidden";
  /** From its enemies. */
  is_hidden: boolean;
  at: TablePoint | null;
  facing: number;
  /** What it rides in, if anything. */
  carrier?: UnitId;
  /** Of the ground that it stands on, in words, unless the table is flat. */
  elevation?: string;
  /** With no depth it is a circle, and with no width either, a point. */
  base: { width: number; depth: number };
  /** A key of `StepAnswer.counters`, or null if there is no map. */
  counter: string | null;
  fields: FieldValue[];
  specials: string[];
  /** The order that it is under for this turn, its own or another's. */
  order: string | null;
}

export interface Hand {
  deck: string;
  /** "March ×2, Rally", or "3 unseen". */
  cards: string;
}

export interface Position {
  turn: number;
  last_turn: number | null;
  /** A side's name, "draw" or "unfinished", once the game has ended. */
  result: string | null;
  mode: "play" | "umpire" | "resolver";
  has_table_dice: boolean;
  can_undo: boolean;
  /** Something may have been left out, and `viewer` is the one side, if any, whose secrets are in. */
  has_secrets: boolean;
  viewer: number | null;
  fields: FieldValue[];
  sides: { name: string; player: string; is_human: boolean; plans: string[]; fields: FieldValue[]; hands: Hand[] }[];
  groups: { name: string; entry: string; side: number | null; fields: FieldValue[] }[];
  units: UnitState[];
}

export interface ThrownDice {
  /** "2d6", "5d6 for 4+" */
  name: string;
  sides: number;
  /** As they first fell; `rerolled` has for each its second face, or null. */
  faces: string[];
  rerolled: (string | null)[];
  total: number;
}

export interface ReportLine {
  kind:
    | "turn"
    | "phase"
    | "action"
    | "choice"
    | "roll"
    | "value"
    | "result"
    | "move"
    | "effect"
    | "loss"
    | "say"
    | "victory"
    | "end"
    | "correction";
  turn: number;
  depth: number;
  text: string;
  unit: UnitId | null;
  target: UnitId | null;
  dice: ThrownDice[];
  /** Those that made a difference, each as "-1 Long range". */
  modifiers: string[];
}

interface AnyQuestion {
  prompt: string;
  heading: string;
  address: string | null;
  /** What was wrong with the last entry. */
  complaint: string | null;
}

export interface ChoiceOption {
  name: string;
  odds: string | null;
  entry: string;
  /** The tactics, or the side's plan, would take it. */
  is_advised: boolean;
  unit: UnitId | null;
  point: TablePoint | null;
  /** The angle, length or number, if the choice is of one. */
  amount: number | null;
}

export interface ChoiceQuestion extends AnyQuestion {
  kind: "choice";
  of: ValueKind;
  side: string | null;
  unit: string | null;
  side_id: number;
  unit_id: UnitId | null;
  options: ChoiceOption[];
  /** By the entry "none". If no option is advised, that is the advice. "auto" takes the advice. */
  may_decline: boolean;
  /** The options are only suggestions: see the query "point", or enter "30 degrees" or "75mm". */
  is_open: boolean;
}

/** Enter the faces with spaces between, "total 7" if it takes a total, or "auto". */
export interface DiceQuestion extends AnyQuestion {
  kind: "dice";
  count: number;
  sides: number;
  die: string | null;
  is_reroll: boolean;
  /** The different faces of a die that the rules name; otherwise they are 1 to `sides`. */
  faces: string[] | null;
  total: { least: number; most: number } | null;
}

export interface CardQuestion extends AnyQuestion {
  kind: "card";
  cards: string[];
}

/** The resolver is idle. See the queries "procedures" and "preview"; "next turn" is an entry too. */
export interface ProcedureQuestion extends AnyQuestion {
  kind: "procedure";
}

export type Question = ChoiceQuestion | DiceQuestion | CardQuestion | ProcedureQuestion;

/**
 * Besides answers, an entry may be "undo" (also once the game has stopped), or
 * - an order for this turn: "WHO: hold", "WHO: auto", "WHO: ask", "WHO: march, 150mm toward 300mm 200mm",
 *   "the rest hold", "the rest auto", "follow the plan" or "follow the plan NAME"
 * - a correction: "set WHO FIELD to VALUE", "set UNIT FIELD +1", "set UNIT at to 300mm 200mm",
 *   "set UNIT facing to 90", "give UNIT SPECIAL", "take UNIT SPECIAL", "remove UNIT" or "restore UNIT"
 * WHO is the `entry` of a unit or a group, or a side's name.
 */
export interface StepAnswer {
  state: PlayState;
  /** The lines that are new. */
  report: ReportLine[];
  question: Question | null;
  position: Position;
  /** SVG for each counter in use, drawn about the origin in the map's units, facing north. */
  counters: Record<string, string>;
}

/** The query "map", whose SVG is the table with no units. It is negative if there is no map. */
export interface MapAnswer {
  /** A point lies in the picture at ((x - west) * scale, (north - y) * scale). */
  west: number;
  north: number;
  scale: number;
  is_metric: boolean;
  step: number;
  /** Of the grid, or 0. */
  cell: number;
  has_hexes: boolean;
  shows_facing: boolean;
}

/** The query "point", for a choice of a point. On a grid, `point` is the middle of the cell. */
export interface PointAnswer {
  point: TablePoint;
  is_legal: boolean;
  reason: string | null;
  entry: string;
}

/** The query "places": the legal ones among points `spacing` apart, or on a grid every legal cell. */
export interface PlacesAnswer {
  spacing: number;
  points: TablePoint[];
}

/** The query "unit". Ranges are as the rules list them, before any modifier. */
export interface UnitAnswer {
  weapons: { name: string; bands: { name: string; from: number; to: number | null }[] }[];
  /** Each angle either side of the facing that the rules test with `in_arc`. */
  arcs: number[];
  enemies: { unit: UnitId; distance: number; distance_text: string; is_seen: boolean }[];
}

/** The query "fields": what a correction may set. */
export interface FieldsAnswer {
  unit_fields: { name: string; kind: ValueKind; names: string[] | null }[];
  specials: string[];
}

/** The query "turns". `changes` are the fields that ended the turn otherwise than they began it. */
export interface TurnsAnswer {
  turns: {
    turn: number;
    moved: UnitId[];
    arrived: UnitId[];
    lost: UnitId[];
    changes: { unit: UnitId; text: string }[];
  }[];
}

/** The query "procedures": those that the resolver can run on a unit or two. */
export interface ProceduresAnswer {
  procedures: {
    name: string;
    parameters: { name: string; kind: ValueKind; names: string[] | null; has_default: boolean }[];
  }[];
}

/**
 * The query "preview", whose text is such as "shoot #3, #9, range 8in, obstructed yes".
 * Conditions are its parameters, and the units' fields, which a correction sets. Its `entry` then runs the procedure.
 */
export interface PreviewAnswer {
  /** Why it cannot be run, and then the rest is empty. */
  complaint: string | null;
  modifiers: string[];
  odds: string | null;
  entry: string | null;
}
