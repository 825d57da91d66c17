import type { ComponentChildren, JSX } from "preact";
import { Select, TextField } from "../ui";
import type { Offer, Quantity, ValueType } from "./offer";
import { membersOf, withUnit } from "./values";

interface Props {
  offer: Offer;
  quantity: Quantity;
  label: string;
  value: string;
  onChange: (value: string) => void;
  hint?: ComponentChildren;
  /** What it means to give no value, if that is allowed. */
  blank?: string;
}

function exampleOf(offer: Offer, type: ValueType): string | undefined {
  const names = membersOf(offer, type).slice(0, 2).join(", ");
  const examples: Partial<Record<ValueType["kind"], string>> = {
    angle: "In degrees.",
    point: "East and north of the south-west corner, as (10in, 4in).",
    set: `Names with commas between, as ${names}.`,
  };
  return examples[type.kind];
}

/** The control that suits a type: a list to pick from where there is one, and otherwise a box to type in. */
export function ValueField({ offer, quantity, blank, hint, ...field }: Props): JSX.Element {
  const { type } = quantity;
  if (type.kind !== "flag" && type.kind !== "member") {
    const taken = withUnit(offer, quantity, field.value);
    const note = taken === field.value.trim() ? (hint ?? exampleOf(offer, type)) : `Taken as ${taken}.`;
    return <TextField {...field} placeholder={blank} hint={note} />;
  }
  const names = type.kind === "flag" ? ["no", "yes"] : membersOf(offer, type);
  // A value that the rules have since lost must still show, since the message is about it.
  const all = field.value === "" || names.includes(field.value) ? names : [field.value, ...names];
  const options = all.map((value) => ({ value, label: value.replaceAll("_", " ") }));
  return <Select {...field} hint={hint} options={blank ? [{ value: "", label: blank }, ...options] : options} />;
}
