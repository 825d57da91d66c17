// Finds a question that is worth showing at once, by putting some likely ones to the engine.
import { engine, files, jsonOf } from "../frame";
import type { Offer, Procedure } from "../offer/offer";
import { type Given, isUnit, lengthUnit } from "../offer/values";
import { parameterFields, type Question, requestOf, type Situation, sweepOf, sweepsOnOffer } from "./question";
import type { Odds } from "./results";

const MOST_TROOPS = 6;
const MOST_FIELDS = 6;
const MOST_TRIES = 24;
/** A sample ends soon, however large the question. */
const TRIALS = 60;

/** The first that throws dice for a result, with two units if any has, and the least else to fill in. */
export function likelyProcedure(offer: Offer): Procedure | undefined {
  const merits = (procedure: Procedure): boolean[] => [
    procedure.rolls,
    procedure.result !== null,
    !procedure.chooses,
    procedure.parameters.filter(({ type }) => isUnit(type)).length > 1,
    procedure.parameters.length > 0,
    procedure.parameters.every((parameter) => isUnit(parameter.type) || parameter.default !== null),
  ];
  const worth = (procedure: Procedure): number => merits(procedure).reduce((sum, has) => 2 * sum + Number(has), 0);
  return [...offer.procedures].sort((one, other) => worth(other) - worth(one))[0];
}

/** One unit of each side, by a name that the engine takes. */
function opponents(offer: Offer): string[] {
  const named = offer.units.filter(({ name }) => offer.members.unit?.includes(name));
  return offer.sides.flatMap((side) => named.find(({ values }) => values.side === side.name)?.name ?? []);
}

function likelyValues(offer: Offer, { parameters }: Procedure): Situation["values"][] {
  const units = parameters.filter(({ type }) => isUnit(type));
  const lengths = parameters.filter(({ type }) => type.kind === "length");
  const touching = Object.fromEntries(lengths.map(({ name }) => [name, lengthUnit(offer) === "cm" ? "2cm" : "1in"]));
  const foes = opponents(offer);
  const placed = Object.fromEntries(units.slice(0, foes.length).map(({ name }, index) => [name, foes[index] ?? ""]));
  const troops = offer.troops.slice(1, MOST_TROOPS);
  const led = units.slice(0, 1).flatMap(({ name }) => troops.map((troop) => ({ [name]: troop.name })));
  const all = [{}, touching, placed, { ...placed, ...touching }, ...led];
  return [...new Map(all.map((values) => [JSON.stringify(values), values])).values()];
}

/** The units near each other, for a procedure that measures between them. */
function nearby(offer: Offer, { parameters }: Procedure, spread = 1): Situation["conditions"] {
  const [unit, step] = lengthUnit(offer) === "cm" ? ["cm", 8] : ["in", 3];
  return parameters
    .filter(({ type }) => isUnit(type))
    .map(({ name }, index) => ({
      name: `${name}.at`,
      value: `(${2 * step}${unit}, ${(index * spread + 2) * step}${unit})`,
    }));
}

/** A unit of each troop with an enemy some way off, for a procedure that only some troops may use. */
function skirmishes(offer: Offer, procedure: Procedure): Omit<Situation, "looks">[] {
  const [actor, target] = procedure.parameters.filter(({ type }) => isUnit(type));
  const foe = opponents(offer)[1];
  if (!actor || !target || foe === undefined) return [];
  const own = offer.units.filter(
    ({ name, values }) => values.side === offer.sides[0]?.name && offer.members.unit?.includes(name),
  );
  return [...new Map(own.map(({ name, values }) => [values.troop, name])).values()].map((name) => ({
    values: { [actor.name]: name, [target.name]: foe },
    conditions: nearby(offer, procedure, 3),
  }));
}

function likelyLooks(offer: Offer, procedure: Procedure): string[] {
  if (procedure.result !== null) return ["result"];
  const fields = parameterFields(offer, procedure);
  const amounts = fields.filter(({ type }) => ["number", "halves", "decimal"].includes(type.kind));
  const flags = fields.filter(({ type }) => type.kind === "flag");
  return [...[...amounts, ...flags].slice(0, MOST_FIELDS).map(({ name }) => name), "count(units)"];
}

/** How many results turn up in a few trials; none if it cannot be answered. */
async function resultsOf(question: Question, signal: AbortSignal): Promise<number> {
  const request = { ...requestOf(question, "chances"), explains: false, samples: TRIALS, seed: 1 };
  const result = await engine.run("odds", request, { files: files.value, signal });
  return jsonOf<Odds>(result)?.outcomes.length ?? 0;
}

/** The first in which more than one thing can happen, or else the first that can be answered at all. */
export async function likelySituation(offer: Offer, procedure: Procedure, signal: AbortSignal): Promise<Situation> {
  const looks = likelyLooks(offer, procedure);
  const starts = likelyValues(offer, procedure).map((values): Omit<Situation, "looks"> => ({ values, conditions: [] }));
  const conditions = nearby(offer, procedure);
  if (conditions.length > 1) starts.push({ values: {}, conditions }, ...skirmishes(offer, procedure));
  const situations = starts.flatMap((start) => looks.map((look) => ({ ...start, looks: [look] })));
  let answered: Situation | undefined;
  for (const situation of situations.slice(0, MOST_TRIES)) {
    const count = await resultsOf({ offer, procedure, situation }, signal);
    if (count > (procedure.rolls ? 1 : 0)) return situation;
    if (count > 0) answered ??= situation;
  }
  return answered ?? { values: {}, looks: looks.slice(0, 1), conditions: [] };
}

/** Troops down the side and a figure across the top, so far as the procedure has them. */
export function likelySweeps(offer: Offer, procedure: Procedure): Given[] {
  const unit = procedure.parameters.find(({ type }) => isUnit(type));
  const figure = procedure.parameters.find(({ type }) => ["length", "number", "halves", "decimal"].includes(type.kind));
  const sweeps = figure ? [sweepOf(offer, figure)] : [];
  // A result that is a name takes up the columns itself.
  if (unit && offer.troops.length > 1 && !(figure && procedure.result?.kind === "member"))
    sweeps.unshift(sweepOf(offer, unit));
  const other = sweepsOnOffer(offer, procedure).find(({ type }) => type.kind !== "member");
  return sweeps.length === 0 && other ? [sweepOf(offer, other)] : sweeps;
}
