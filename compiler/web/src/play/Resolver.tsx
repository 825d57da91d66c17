// The quick resolver: a procedure, its units and conditions, and the odds before the dice are thrown.
import "./resolver.css";
import { Dices } from "lucide-preact";
import type { JSX } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { PreviewAnswer, ProceduresAnswer, UnitState } from "../engine/play";
import { Button, Select, TextField } from "../ui";
import type { TableProps } from "./Asking";
import { Conditions, canBePicked, Names, PickedUnit, Tick, Units } from "./Picking";
import { sentence } from "./pointing";
import { useQuery } from "./useQuery";

/** More names than this are put in a list. */
const MOST_TICKS = 10;

type Parameter = ProceduresAnswer["procedures"][number]["parameters"][number];
type Values = Readonly<Record<string, string>>;

const isNeededUnit = ({ kind, has_default }: Parameter): boolean => kind === "unit" && !has_default;

/** The text of a preview. */
function situation(name: string, parameters: readonly Parameter[], values: Values): string {
  const given = parameters.flatMap((parameter) => {
    const value = values[parameter.name]?.trim() || (parameter.kind === "flag" ? "no" : "");
    return value === "" ? [] : [isNeededUnit(parameter) ? value : `${parameter.name} ${value}`];
  });
  return `${name} ${given.join(", ")}`;
}

interface FieldProps {
  parameter: Parameter;
  units: readonly UnitState[];
  value: string;
  onChange(value: string): void;
}

function ParameterField({ parameter: { name, kind, names, has_default }, units, ...bound }: FieldProps): JSX.Element {
  const label = sentence(name);
  if (kind !== "unit" && names && names.length <= MOST_TICKS) return <Names label={label} names={names} {...bound} />;
  const options =
    kind === "unit"
      ? units.filter(canBePicked).map(({ entry, tag, name }) => ({ value: entry, label: `${tag} ${name}` }))
      : names;
  const unset = { value: "", label: has_default ? "As the rules have it" : "Pick one" };
  if (options) return <Select label={label} options={[unset, ...options]} {...bound} />;
  return <TextField label={label} inputMode={kind === "length" || kind === "number" ? "decimal" : "text"} {...bound} />;
}

interface PreviewProps {
  preview: PreviewAnswer | null;
  /** The parameters that have yet to be given. */
  missing: readonly string[];
  resolve(entry: string): void;
}

function Preview({ preview, missing, resolve }: PreviewProps): JSX.Element {
  const entry = preview?.entry;
  // A line must not break between a result and its chance.
  const odds = preview?.odds?.replace(/ (?=[<>]?[\d.]+%)/g, "\u00a0");
  const request = missing.length > 0 ? `Give the ${new Intl.ListFormat("en-GB").format(missing)}.` : "";
  return (
    <div class={`play-proposal play-preview ${preview?.complaint ? "refused" : ""}`}>
      <p role="status">
        <b>{sentence(preview?.complaint ?? odds ?? request)}</b>
        <span class="play-throw">
          {preview?.modifiers.map((modifier) => (
            <small key={modifier}>{modifier}</small>
          ))}
        </span>
      </p>
      <Button kind="primary" icon={Dices} disabled={!entry} onClick={() => entry && resolve(entry)}>
        Resolve
      </Button>
    </div>
  );
}

/** It stays mounted while dice are asked for, so that what was picked is still there afterwards. */
export function Resolver(table: TableProps): JSX.Element | null {
  const { sitting, pointing, position } = table;
  const offer = useQuery<ProceduresAnswer>(sitting, { query: "procedures" });
  const [name, setName] = useState("");
  const [values, setValues] = useState<Values>({});
  const form = useRef<HTMLElement>(null);
  const isIdle = sitting.question.value?.kind === "procedure";
  const procedure = offer?.procedures.find((candidate) => candidate.name === name) ?? offer?.procedures[0];
  const { parameters = [] } = procedure ?? {};
  const roles = parameters.filter(isNeededUnit).map((role) => ({
    name: role.name,
    unit: position.units.find((unit) => unit.entry === values[role.name] && canBePicked(unit)),
  }));
  const wanted = roles.find(({ unit }) => unit === undefined)?.name;
  const flags = parameters.filter(({ kind }) => kind === "flag");
  const others = parameters.filter((parameter) => parameter.kind !== "flag" && !isNeededUnit(parameter));
  const missing = others
    .filter(({ name, has_default }) => !has_default && !values[name]?.trim())
    .map(({ name }) => name);
  const isComplete = wanted === undefined && missing.length === 0;
  const text = procedure && isIdle && isComplete ? situation(procedure.name, parameters, values) : null;
  const preview = useQuery<PreviewAnswer>(sitting, text === null ? null : { query: "preview", text });
  // The unit that was tapped may have been far down a list, which has now gone.
  useLayoutEffect(() => {
    form.current?.parentElement?.scrollTo(0, 0);
    if (document.activeElement === document.body) form.current?.focus({ preventScroll: true });
  }, [wanted]);
  if (!isIdle || offer === null) return null;
  if (procedure === undefined) return <p>These rules have no procedure that can be run on a unit or two.</p>;

  const give = (key: string, value: string): void => setValues({ ...values, [key]: value });
  return (
    <section ref={form} class="play-question" aria-label="The quick resolver" tabIndex={-1}>
      <div class="play-typed">
        <Select
          label="What happens"
          options={offer.procedures.map((each) => ({ value: each.name, label: sentence(each.name) }))}
          value={procedure.name}
          onChange={setName}
        />
        <Button onClick={() => pointing.enter("next turn")}>Next turn</Button>
      </div>
      {roles.map(
        ({ name, unit }) =>
          unit && <PickedUnit key={name} {...table} label={sentence(name)} unit={unit} change={() => give(name, "")} />,
      )}
      {wanted !== undefined ? (
        <Units
          key={wanted}
          position={position}
          label={sentence(wanted)}
          earlier={roles.find(({ unit }) => unit)?.unit}
          pick={({ entry }) => give(wanted, entry)}
        />
      ) : (
        <>
          {others.map((parameter) => (
            <ParameterField
              key={parameter.name}
              parameter={parameter}
              units={position.units}
              value={values[parameter.name] ?? ""}
              onChange={(value) => give(parameter.name, value)}
            />
          ))}
          <div class="resolver-ticks">
            {flags.map(({ name }) => (
              <Tick
                key={name}
                label={name}
                isOn={values[name] === "yes"}
                onClick={() => give(name, values[name] === "yes" ? "" : "yes")}
              />
            ))}
          </div>
          {roles.map(
            ({ name, unit }) => unit && <Conditions key={name} {...table} label={sentence(name)} unit={unit} />,
          )}
          <Preview preview={preview} missing={missing} resolve={(entry) => pointing.enter(entry)} />
        </>
      )}
    </section>
  );
}
