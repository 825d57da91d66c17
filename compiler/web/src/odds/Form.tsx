import { Plus, X } from "lucide-preact";
import type { JSX } from "preact";
import { GivenList } from "../offer/GivenList";
import { choicesOf, inWords, type Offer, type Procedure, type Quantity } from "../offer/offer";
import { ValueField } from "../offer/ValueField";
import { type Given, plainValue, SWEEP_HINT } from "../offer/values";
import { Button, Checkbox, Select, TextField } from "../ui";
import {
  conditionsOnOffer,
  form,
  isPlain,
  parameterFields,
  type Question,
  type Situation,
  setSituation,
  sweepOf,
  sweepsOnOffer,
  valueIn,
} from "./question";

const MOST_LOOKS = 4;

function change({ procedure, situation }: Question, parts: Partial<Situation>): void {
  setSituation(procedure, { ...situation, ...parts });
}

export function ProcedureField({ offer, procedure }: { offer: Offer; procedure: Procedure }): JSX.Element {
  const certain = choicesOf(offer.procedures.filter(({ rolls }) => !rolls));
  const options = [
    ...choicesOf(offer.procedures.filter(({ rolls }) => rolls)),
    ...certain.map(({ value, label }) => ({ value, label: `${label} (no dice)` })),
  ];
  return (
    <Select
      label="The odds of"
      options={options}
      value={procedure.name}
      onChange={(name) => form.change({ procedure: name })}
    />
  );
}

export function Parameters({ question, swept }: { question: Question; swept: readonly Given[] }): JSX.Element {
  const { offer, procedure, situation } = question;
  return (
    <div class="odds-parameters">
      {procedure.parameters
        .filter(({ name }) => !swept.some((sweep) => sweep.name === name))
        .map((parameter) => (
          <ValueField
            key={`${procedure.name} ${parameter.name}`}
            offer={offer}
            quantity={parameter}
            label={inWords(parameter.name)}
            blank={parameter.default === null || isPlain(parameter.default) ? undefined : "as on the map"}
            value={valueIn(question, parameter)}
            onChange={(value) => change(question, { values: { ...situation.values, [parameter.name]: value } })}
          />
        ))}
    </div>
  );
}

function startCondition(offer: Offer, { name, type, default: usual }: Quantity): Given {
  if (type.kind === "flag") return { name, value: usual === "yes" ? "no" : "yes" };
  return { name, value: usual === null || usual === "none" ? plainValue(offer, type) : usual };
}

export function Conditions({ question }: { question: Question }): JSX.Element {
  const { offer, procedure, situation } = question;
  return (
    <GivenList
      list={situation.conditions}
      onChange={(conditions) => change(question, { conditions })}
      quantities={conditionsOnOffer(offer, procedure)}
      labels={["Suppose that", "And that"]}
      adding="Add a condition"
      start={(quantity) => startCondition(offer, quantity)}
      field={(quantity, value, onChange) => (
        <ValueField offer={offer} quantity={quantity} label="Is" value={value} onChange={onChange} />
      )}
    />
  );
}

export function Sweeps({ question }: { question: Question }): JSX.Element {
  const { offer, procedure } = question;
  const { sweeps: list = [] } = question.situation;
  return (
    <GivenList
      list={list}
      onChange={(sweeps) => change(question, { sweeps })}
      quantities={sweepsOnOffer(offer, procedure)}
      labels={["A row for each", "A column for each"]}
      least={1}
      most={2}
      adding={list.length === 0 ? "Add rows" : "Add columns"}
      start={(quantity) => sweepOf(offer, quantity)}
      field={({ type }, value, onChange) => (
        <TextField
          label="Values"
          hint={type.kind === "member" ? "Names with commas between, or all." : type.kind !== "flag" && SWEEP_HINT}
          value={value}
          onChange={onChange}
        />
      )}
    />
  );
}

/** What to count afterwards: one thing, or several for their joint chances. */
export function Looks({ question }: { question: Question }): JSX.Element {
  const { offer, procedure } = question;
  const { looks } = question.situation;
  const fields = parameterFields(offer, procedure).filter(({ type }) => !["point", "size", "set"].includes(type.kind));
  const options = [
    ...(procedure.result ? [{ value: "result", label: "The result" }] : []),
    ...choicesOf(fields).map(({ value, label }) => ({ value, label: `${label}, afterwards` })),
    { value: "count(units)", label: "Units left on the table" },
  ];
  const next = options.find(({ value }) => !looks.includes(value));
  const row = (look: string, index: number): JSX.Element => {
    const put = (...values: string[]): void =>
      change(question, { looks: [...looks.slice(0, index), ...values, ...looks.slice(index + 1)] });
    // Typed text is kept with a space before it, so that the box stays when the text happens to be an option's.
    const isTyped = !options.some(({ value }) => value === look);
    return (
      <div key={index} class="offer-given">
        <Select
          label={index === 0 ? "Look at" : "Together with"}
          options={[...options, { value: " ", label: "A sum or test of my own…" }]}
          value={isTyped ? " " : look}
          onChange={put}
        />
        {looks.length > 1 && <Button kind="quiet" icon={X} label="Leave this out" onClick={() => put()} />}
        {isTyped && (
          <TextField
            label="Sum or test"
            hint="Written as in the rules, such as result >= 2."
            value={look.replace(/^ /, "")}
            onChange={(text) => put(` ${text}`)}
          />
        )}
      </div>
    );
  };
  return (
    <>
      {looks.map(row)}
      {looks.length < MOST_LOOKS && (
        <Button
          class="offer-add"
          kind="quiet"
          icon={Plus}
          onClick={() => change(question, { looks: [...looks, next?.value ?? " "] })}
        >
          Look at something else too
        </Button>
      )}
    </>
  );
}

export function Precision(): JSX.Element {
  const { isExact, isEstimate } = form.value;
  return (
    <div>
      <Checkbox
        label="Show exact fractions"
        value={isExact}
        onChange={(value) => form.change({ isExact: value, isEstimate: false })}
      />
      <Checkbox
        label="Only estimate"
        hint="Quicker, when there are very many dice."
        value={isEstimate}
        onChange={(value) => form.change({ isEstimate: value, isExact: false })}
      />
    </div>
  );
}
