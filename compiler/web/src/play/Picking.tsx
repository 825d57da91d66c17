// The quick resolver's buttons: units, their conditions, and one name out of a few.
import { Check, Pencil } from "lucide-preact";
import type { JSX } from "preact";
import type { FieldsAnswer, UnitState } from "../engine/play";
import { Button } from "../ui";
import type { TableProps } from "./Asking";
import { showCorrection } from "./Correction";
import { conditionOf } from "./Forces";
import { sentence } from "./pointing";
import { useQuery } from "./useQuery";

export const canBePicked = ({ presence }: UnitState): boolean => presence === "in play" || presence === "in reserve";

export function Tick({ label, isOn, onClick }: { label: string; isOn: boolean; onClick(): void }): JSX.Element {
  return (
    <Button icon={isOn ? Check : undefined} aria-pressed={isOn} onClick={onClick}>
      {sentence(label)}
    </Button>
  );
}

interface UnitsProps {
  position: TableProps["position"];
  label: string;
  /** Its side comes last, since the next unit is most often an enemy. */
  earlier: UnitState | undefined;
  pick(unit: UnitState): void;
}

export function Units({ position: { sides, units }, label, earlier, pick }: UnitsProps): JSX.Element {
  const order = [...sides.keys(), null].sort(
    (one, other) => Number(one === earlier?.side) - Number(other === earlier?.side),
  );
  return (
    <fieldset class="resolver-group">
      <legend>{label}: tap a unit</legend>
      {order.map((side) => {
        const own = units.filter((unit) => unit.side === side && canBePicked(unit));
        return (
          own.length > 0 && (
            <div key={side} class="resolver-units">
              <h4>{sides[side ?? -1]?.name}</h4>
              {own.map((unit) => (
                <Button key={unit.entry} onClick={() => pick(unit)}>
                  <small>{unit.tag}</small> {unit.name}
                </Button>
              ))}
            </div>
          )
        );
      })}
    </fieldset>
  );
}

type UnitProps = TableProps & { label: string; unit: UnitState };

export function PickedUnit({ label, unit, change, ...table }: UnitProps & { change(): void }): JSX.Element {
  return (
    <div class="resolver-picked">
      <p>
        <small class="faint">{label}</small> <b>{unit.name}</b> <small class="faint">{conditionOf(unit)}</small>
      </p>
      <Button kind="quiet" icon={Pencil} label={`Correct ${unit.name}`} onClick={() => showCorrection(table, unit)} />
      <Button label={`Change ${label}`} onClick={change}>
        Change
      </Button>
    </div>
  );
}

/** A unit's yes-or-no fields. To tick one is a correction, which the roster keeps. */
export function Conditions({ label, unit, sitting, pointing }: UnitProps): JSX.Element | null {
  const known = useQuery<FieldsAnswer>(sitting, { query: "fields" })?.unit_fields;
  const flags = unit.fields.filter(({ name }) => known?.some((field) => field.name === name && field.kind === "flag"));
  if (flags.length === 0) return null;
  return (
    <fieldset class="resolver-group">
      <legend>{label}: its conditions</legend>
      <div class="resolver-ticks">
        {flags.map(({ name, value }) => (
          <Tick
            key={name}
            label={name}
            isOn={value === "yes"}
            onClick={() => pointing.enter(`set ${unit.entry} ${name} to ${value === "yes" ? "no" : "yes"}`)}
          />
        ))}
      </div>
    </fieldset>
  );
}

interface NamesProps {
  label: string;
  names: readonly string[];
  /** Empty for none, which a second tap brings back. */
  value: string;
  onChange(value: string): void;
}

export function Names({ label, names, value, onChange }: NamesProps): JSX.Element {
  return (
    <fieldset class="resolver-group">
      <legend>{label}</legend>
      <div class="resolver-ticks">
        {names.map((name) => (
          <Tick key={name} label={name} isOn={name === value} onClick={() => onChange(name === value ? "" : name)} />
        ))}
      </div>
    </fieldset>
  );
}
