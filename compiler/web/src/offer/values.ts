// Values to start a form with. The engine reads them all, so they are only ever text.
import type { Offer, Quantity, ValueType } from "./offer";

export interface Given {
  name: string;
  value: string;
}

export const isUnit = (type: ValueType): boolean => type.kind === "member" && type.of === "unit";

export function membersOf(offer: Offer, type: ValueType): string[] {
  const members = offer.members[type.of ?? ""] ?? [];
  // Rules with no troops still have a plain unit.
  return members.length === 0 && type.of === "unit" ? ["unit"] : members;
}

/** That of a length as it was written, or else of the weapons' ranges, or else of the table. */
export function lengthUnit(offer: Offer, written: string | null = null): "in" | "cm" {
  const lengths = [written, ...offer.weapons.map(({ summary }) => summary)].join(" ");
  const mark = /[\d½¼¾] ?("|in|cm|mm)/.exec(lengths)?.[1];
  return (mark === undefined ? offer.is_metric : mark.endsWith("m")) ? "cm" : "in";
}

export function plainValue(offer: Offer, type: ValueType): string {
  const length = lengthUnit(offer) === "cm" ? "8cm" : "3in";
  switch (type.kind) {
    case "number":
    case "halves":
    case "decimal":
      return "3";
    case "length":
      return length;
    case "angle":
      return "0";
    case "flag":
      return "no";
    case "point":
      return `(${length}, ${length})`;
    case "size":
      return `${length} x ${length}`;
    case "pattern":
      return type.of === "length" ? `up to ${length}` : "4+";
    case "dice":
      return "d6";
    case "member":
    case "set":
      return membersOf(offer, type)[0] ?? "none";
  }
}

/** A number typed alone for a length is in the rules' own unit. */
export function withUnit(offer: Offer, quantity: Quantity | undefined, typed: string): string {
  const text = typed.trim();
  return quantity?.type.kind === "length" && /^[\d.½¼¾]+$/.test(text)
    ? text + lengthUnit(offer, quantity.default)
    : text;
}

export const canBeSwept = ({ type }: Quantity): boolean =>
  ["number", "halves", "decimal", "length", "angle", "flag", "member"].includes(type.kind);

export const SWEEP_HINT = "Such as 1, 2, 5 or 2 to 12 by 2.";

/** Some values round the usual one. */
export function sweptValues(offer: Offer, { type, default: usual }: Quantity): string {
  if (type.kind === "flag") return "no, yes";
  if (type.kind === "member") return membersOf(offer, type).join(", ");
  if (type.kind === "angle") return "0 to 180 by 45";
  if (type.kind === "length") return lengthUnit(offer, usual) === "cm" ? "5cm to 30cm by 5cm" : "2in to 12in by 2in";
  const middle = Math.max(3, Number.parseInt(usual ?? "", 10) || 0);
  return `${middle - 2} to ${middle + 2}`;
}

/** NAME=VALUES, as a request takes it. */
export function sweepText(offer: Offer, known: readonly Quantity[], { name, value }: Given): string {
  const quantity = known.find((other) => other.name === name);
  const parts = value.split(/(,| to | by |\.\.|:)/);
  return `${name}=${parts.map((part, index) => (index % 2 === 0 ? withUnit(offer, quantity, part) : part)).join("")}`;
}
