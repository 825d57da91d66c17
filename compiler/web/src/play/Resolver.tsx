// The quick resolver: a procedure, its units and conditions, and the odds before the dice are thrown.
import { Dices, Pencil } from "lucide-preact";
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { FieldsAnswer, PreviewAnswer, ProceduresAnswer, UnitState } from "../engine/play";
import { Button, Checkbox, Select, TextField } from "../ui";
import type { TableProps } from "./Asking";
import { showCorrection } from "./Correction";
import { conditionOf } from "./Forces";
import { sentence } from "./pointing";
import { useQuery } from "./useQuery";

type Parameter = ProceduresAnswer["procedures"][number]["parameters"][number];
type Values = Readonly<Record<string, string>>;

/** The text of a preview, or null until every unit has been picked. */
function situation(name: string, parameters: readonly Parameter[], values: Values): string | null {
  const units = parameters.filter(({ kind }) => kind === "unit");
  if (units.some((unit) => !unit.has_default && !values[unit.name])) return null;
  const given = parameters.flatMap((parameter) => {
    const value = values[parameter.name]?.trim() || (parameter.kind === "flag" ? "no" : "");
    return value === ""
      ? []
      : [parameter.kind === "unit" && !parameter.has_default ? value : `${parameter.name} ${value}`];
  });
  return `${name} ${given.join(", ")}`;
}

/** A unit's yes-or-no fields. To tick one is a correction, which the roster keeps. */
function Conditions({ unit, ...table }: TableProps & { unit: UnitState | undefined }): JSX.Element | null {
  const known = useQuery<FieldsAnswer>(table.sitting, { query: "fields" })?.unit_fields;
  if (unit === undefined) return null;
  const flags = unit.fields.filter(({ name }) => known?.some((field) => field.name === name && field.kind === "flag"));
  return (
    <details class="play-conditions">
      <summary>Its conditions: {conditionOf(unit) || "as usual"}</summary>
      <div class="row">
        {flags.map(({ name, value }) => (
          <Checkbox
            key={name}
            label={name}
            value={value === "yes"}
            onChange={(isSo) => table.pointing.enter(`set ${unit.entry} ${name} to ${isSo ? "yes" : "no"}`)}
          />
        ))}
        <Button icon={Pencil} onClick={() => showCorrection(table, unit)}>
          Correct
        </Button>
      </div>
    </details>
  );
}

/** It stays mounted while dice are asked for, so that what was picked is still there afterwards. */
export function Resolver(table: TableProps): JSX.Element | null {
  const { sitting, pointing, position } = table;
  const offer = useQuery<ProceduresAnswer>(sitting, { query: "procedures" });
  const [name, setName] = useState("");
  const [values, setValues] = useState<Values>({});
  const isIdle = sitting.question.value?.kind === "procedure";
  const procedure = offer?.procedures.find((candidate) => candidate.name === name) ?? offer?.procedures[0];
  const text = procedure && isIdle ? situation(procedure.name, procedure.parameters, values) : null;
  const preview = useQuery<PreviewAnswer>(sitting, text === null ? null : { query: "preview", text });
  if (!isIdle || offer === null) return null;
  if (procedure === undefined) return <p>These rules have no procedure that can be run on a unit or two.</p>;

  const bound = (key: string) => ({
    value: values[key] ?? "",
    onChange: (value: string) => setValues({ ...values, [key]: value }),
  });
  const units = position.units.flatMap((unit) =>
    unit.presence === "in play" || unit.presence === "in reserve"
      ? [{ value: unit.entry, label: `${unit.tag} ${unit.name}` }]
      : [],
  );
  const control = (parameter: Parameter): JSX.Element => {
    const label = sentence(parameter.name);
    const unset = { value: "", label: parameter.has_default ? "As the rules have it" : "Pick one" };
    if (parameter.kind === "unit")
      return (
        <div key={parameter.name}>
          <Select label={label} options={[unset, ...units]} {...bound(parameter.name)} />
          <Conditions {...table} unit={position.units.find(({ entry }) => entry === values[parameter.name])} />
        </div>
      );
    if (parameter.kind === "flag") {
      const { value, onChange } = bound(parameter.name);
      return (
        <Checkbox
          key={parameter.name}
          label={label}
          value={value === "yes"}
          onChange={(isSo) => onChange(isSo ? "yes" : "no")}
        />
      );
    }
    const { names } = parameter;
    if (names)
      return <Select key={parameter.name} label={label} options={[unset, ...names]} {...bound(parameter.name)} />;
    const inputMode = parameter.kind === "length" || parameter.kind === "number" ? "decimal" : "text";
    return <TextField key={parameter.name} label={label} inputMode={inputMode} {...bound(parameter.name)} />;
  };
  const entry = preview?.entry;
  return (
    <section class="play-question" aria-label="The quick resolver">
      <Select
        label="Procedure"
        options={offer.procedures.map((each) => ({ value: each.name, label: sentence(each.name) }))}
        value={procedure.name}
        onChange={setName}
      />
      {procedure.parameters.map(control)}
      <div class={`play-proposal play-preview ${preview?.complaint ? "refused" : ""}`}>
        <p role="status">
          <b>
            {sentence(preview?.complaint ?? preview?.odds ?? (text === null ? "Pick the units to see the odds." : ""))}
          </b>
          <span class="play-throw">
            {preview?.modifiers.map((modifier) => (
              <small key={modifier}>{modifier}</small>
            ))}
          </span>
        </p>
        <Button kind="primary" icon={Dices} disabled={!entry} onClick={() => entry && pointing.enter(entry)}>
          Resolve
        </Button>
      </div>
      <Button kind="quiet" onClick={() => pointing.enter("next turn")}>
        Next turn
      </Button>
    </section>
  );
}
