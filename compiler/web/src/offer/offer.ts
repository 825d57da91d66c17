// What the rules offer, as docs/show.md describes it. The screens make their forms from this.
import { useMemo } from "preact/hooks";
import type { Result, Rules } from "../engine";
import { jsonOf, type Operation, useOperation } from "../frame";

export interface ValueType {
  kind:
    | "number"
    | "halves"
    | "decimal"
    | "length"
    | "angle"
    | "flag"
    | "point"
    | "size"
    | "pattern"
    | "dice"
    | "member"
    | "set";
  of: string | null;
}

export interface Entry {
  name: string;
  prose: string | null;
  file: string | null;
  line: number | null;
}

/** Anything that can be given a value. */
export interface Quantity {
  name: string;
  type: ValueType;
  default: string | null;
}

export interface Procedure extends Entry {
  parameters: Quantity[];
  result: ValueType | null;
  rolls: boolean;
  chooses: boolean;
}

export interface Offer {
  title: string;
  is_scenario: boolean;
  is_metric: boolean;
  turns: number | null;
  troops: Entry[];
  units: (Entry & { values: Record<string, string> })[];
  sides: (Entry & { values: Record<string, string> })[];
  weapons: (Entry & { summary: string })[];
  fields: (Entry & Quantity & { owner: string; field: string })[];
  settings: (Entry & Quantity)[];
  procedures: Procedure[];
  tactics: Entry[];
  plans: (Entry & { side: string })[];
  members: Record<string, string[]>;
}

export const NUMBER: ValueType = { kind: "number", of: null };

/** The JSON of a result, parsed once. */
export function useJson<Answer>(result: Result | null): Answer | null {
  return useMemo(() => jsonOf<Answer>(result), [result]);
}

/** While the text has a mistake, the offer is the last that had none. */
export function useOffer(rules: Rules): { offer: Offer | null; operation: Operation } {
  const operation = useOperation("show", { rules, formats: ["json"] });
  return { offer: useJson<Offer>(operation.lastGood), operation };
}

/** The settings, and the last turn, which can be set like one. */
export function settingsOf(offer: Offer): (Entry & Quantity)[] {
  if (offer.turns === null) return offer.settings;
  const prose = "The game ends after this many turns.";
  return [...offer.settings, { name: "turns", type: NUMBER, default: `${offer.turns}`, prose, file: null, line: null }];
}

/** "target.in_cover" gives "Target: in cover". */
export function inWords(name: string): string {
  const words = name.replaceAll("_", " ").replaceAll(/(?<=\p{L})\.(?=\p{L})/gu, ": ");
  return words.charAt(0).toUpperCase() + words.slice(1);
}

export const choicesOf = (things: readonly { name: string }[]): { value: string; label: string }[] =>
  things.map(({ name }) => ({ value: name, label: inWords(name) }));
