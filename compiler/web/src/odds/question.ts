// The question that the form holds, which the screen and the pane share, and the request that it makes.
import { allChoices } from "../compare/choices";
import type { OddsRequest } from "../engine";
import { rules } from "../frame";
import { NUMBER, type Offer, type Procedure, type Quantity, settingsOf } from "../offer/offer";
import { screenState } from "../offer/state";
import { canBeSwept, type Given, isUnit, plainValue, sweepText, sweptValues, withUnit } from "../offer/values";
import { variantsOnOffer } from "../variants/fitting";

export type View = "chances" | "table" | "versions";

/** What is asked of one procedure. */
export interface Situation {
  /** By parameter. An empty one is left to the rules. */
  values: Record<string, string>;
  conditions: readonly Given[];
  /** What to look at afterwards. */
  looks: readonly string[];
  /** For the table. Until some are chosen, it has the likely ones. */
  sweeps?: readonly Given[];
}

export const form = screenState({
  procedure: "",
  situations: new Map<string, Situation>(),
  view: "chances" as View,
  against: "",
  isExact: false,
  isEstimate: false,
});

export function setSituation(procedure: Procedure, situation: Situation): void {
  form.change({ situations: new Map(form.value.situations).set(procedure.name, situation) });
}

export interface Question {
  offer: Offer;
  procedure: Procedure;
  situation: Situation;
}

/** A default such as `no` or `6"`, which needs nothing of the table. */
export const isPlain = (written: string | null): written is string => written !== null && !/[\s(]|\.\D/.test(written);

function usualValue(offer: Offer, parameter: Quantity): string {
  return isPlain(parameter.default) ? parameter.default : plainValue(offer, parameter.type);
}

export function valueIn({ offer, situation }: Question, parameter: Quantity): string {
  return Object.hasOwn(situation.values, parameter.name)
    ? (situation.values[parameter.name] ?? "")
    : usualValue(offer, parameter);
}

function fieldsOf(offer: Offer, owner: string | null, prefix: string): Quantity[] {
  const fields = offer.fields.filter((field) => field.owner === owner);
  // The rules' own fields matter more than those that are built in.
  const inOrder = [...fields.filter(({ file }) => file !== null), ...fields.filter(({ file }) => file === null)];
  return inOrder.map((field) => ({ ...field, name: `${prefix}${field.field}` }));
}

/** The fields of what the procedure is given, last parameter first, since that is as a rule the one that suffers. */
export function parameterFields(offer: Offer, procedure: Procedure): Quantity[] {
  const owners = procedure.parameters.filter(({ type }) => type.kind === "member").reverse();
  const inOrder = [...owners.filter(({ type }) => isUnit(type)), ...owners.filter(({ type }) => !isUnit(type))];
  return inOrder.flatMap(({ name, type }) => fieldsOf(offer, type.of, `${name}.`));
}

export function conditionsOnOffer(offer: Offer, procedure: Procedure): Quantity[] {
  const sides = procedure.parameters
    .filter(({ type }) => isUnit(type))
    .flatMap(({ name }) => fieldsOf(offer, "side", `${name}.side.`));
  const turn = { name: "turn", type: NUMBER, default: "1" };
  return [...parameterFields(offer, procedure), turn, ...fieldsOf(offer, "game", ""), ...sides];
}

export function sweepsOnOffer(offer: Offer, procedure: Procedure): Quantity[] {
  return [...procedure.parameters, ...conditionsOnOffer(offer, procedure), ...settingsOf(offer)].filter(canBeSwept);
}

export function sweepOf(offer: Offer, quantity: Quantity): Given {
  return { name: quantity.name, value: quantity.type.kind === "member" ? "all" : sweptValues(offer, quantity) };
}

/** Something to set beside the rules. */
export interface Rival {
  value: string;
  label: string;
  request: Pick<OddsRequest, "against" | "beside">;
}

export function rivalsOnOffer(): Rival[] {
  const variants = variantsOnOffer().map(({ path, title }) => ({
    value: path,
    label: `Without and with ${title}`,
    request: { against: path },
  }));
  const versions = allChoices()
    .filter(({ value, isDull }) => !isDull || value.startsWith("kept "))
    .map(({ value, label, version }) => ({ value, label, request: { beside: version } }));
  return [...variants, ...versions];
}

export function chosenRival(): Rival | undefined {
  const rivals = rivalsOnOffer();
  const liked = [form.value.against, ...rules.value.variants];
  return liked.map((wanted) => rivals.find(({ value }) => value === wanted)).find(Boolean) ?? rivals[0];
}

function argumentsOf(question: Question, swept: readonly Given[]): string[] {
  const { offer, procedure, situation } = question;
  const known = [...procedure.parameters, ...conditionsOnOffer(offer, procedure)];
  const quantityOf = (name: string): Quantity | undefined => known.find((quantity) => quantity.name === name);
  const parameters = procedure.parameters.map((given) => ({ name: given.name, value: valueIn(question, given) }));
  return [...parameters, ...situation.conditions]
    .filter(({ name, value }) => value.trim() !== "" && !swept.some((sweep) => sweep.name === name))
    .map(({ name, value }) => `${name}=${withUnit(offer, quantityOf(name), value)}`);
}

export const sweepsIn = ({ situation }: Question, view: View): readonly Given[] =>
  (view === "table" && situation.sweeps) || [];

function looksOf({ looks }: Situation): string | undefined {
  const wanted = looks.filter((look) => look.trim() !== "").join(", ");
  return wanted === "" || wanted === "result" ? undefined : wanted;
}

export function requestOf(question: Question, view: View): OddsRequest {
  const { offer, procedure, situation } = question;
  const sweeps = sweepsIn(question, view);
  const rival = view === "versions" ? chosenRival()?.request : undefined;
  const known = sweepsOnOffer(offer, procedure);
  const { path, variants, settings } = rules.value;
  return {
    rules: {
      path,
      variants: variants.filter((variant) => variant !== rival?.against),
      settings: settings.filter((setting) => !sweeps.some(({ name }) => setting.startsWith(`${name}=`))),
    },
    procedure: procedure.name,
    arguments: argumentsOf(question, sweeps),
    of: looksOf(situation),
    sweeps: sweeps.map((sweep) => sweepText(offer, known, sweep)),
    ...rival,
    explains: sweeps.length === 0 && rival === undefined,
    formats: ["json", "csv", "html"],
  };
}
