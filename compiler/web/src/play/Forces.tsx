// The roster, and one unit's figures.
import { Flag, Pencil, X } from "lucide-preact";
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { FieldValue, Hand, UnitAnswer, UnitId, UnitState } from "../engine/play";
import { Button, counted } from "../ui";
import type { TableProps } from "./Asking";
import { showCorrection } from "./Correction";
import { showOrder } from "./Orders";
import { useQuery } from "./useQuery";

const inWords = (fields: readonly FieldValue[]): string =>
  fields
    .filter(({ is_usual }) => !is_usual)
    .map(({ name, value }) => (value === "yes" ? name : value === "no" ? `not ${name}` : `${name} ${value}`))
    .join(", ");

/** A card has little room, and most units lack most things. */
const isWorthShowing = ({ value, is_usual }: FieldValue): boolean => !is_usual || (value !== "no" && value !== "none");

export const conditionOf = (unit: UnitState): string =>
  unit.presence === "in play"
    ? [unit.is_hidden && "hidden", inWords(unit.fields)].filter(Boolean).join(", ")
    : unit.presence;

export function Hands({ hands }: { hands: readonly Hand[] }): JSX.Element {
  return (
    <>
      {hands.map(({ deck, cards }) => (
        <p key={deck} class="faint">
          Hand of {deck}: {cards}
        </p>
      ))}
    </>
  );
}

export function UnitCard({ id, onClose, ...table }: TableProps & { id: UnitId; onClose(): void }): JSX.Element | null {
  const { sitting, position } = table;
  const unit = position.units[id];
  const reach = useQuery<UnitAnswer>(sitting, position.mode === "resolver" ? null : { query: "unit", unit: id });
  if (unit === undefined) return null;
  const seen = reach?.enemies.filter(({ is_seen }) => is_seen).sort((one, other) => one.distance - other.distance);
  const nearest = seen?.[0];
  const belonging = [unit.troop, position.groups[unit.group ?? -1]?.name, position.sides[unit.side ?? -1]?.name];
  return (
    <section class="play-unit" aria-label={unit.name}>
      <header>
        <div>
          <h3>{unit.name}</h3>
          <p class="faint">
            {[unit.tag, ...belonging, unit.presence !== "in play" && unit.presence].filter(Boolean).join(" · ")}
          </p>
        </div>
        {position.mode === "umpire" && unit.presence === "in play" && (
          <Button icon={Flag} label={`Order ${unit.name}`} onClick={() => showOrder(table, unit)} />
        )}
        {position.mode !== "play" && (
          <Button icon={Pencil} label={`Correct ${unit.name}`} onClick={() => showCorrection(table, unit)} />
        )}
        <Button kind="quiet" icon={X} label="Close" onClick={onClose} />
      </header>
      <dl>
        {unit.elevation !== undefined && (
          <div>
            <dt>elevation</dt>
            <dd>{unit.elevation}</dd>
          </div>
        )}
        {unit.fields.filter(isWorthShowing).map(({ name, value, is_usual }) => (
          <div key={name} class={is_usual ? "" : "changed"}>
            <dt>{name}</dt>
            <dd>{value}</dd>
          </div>
        ))}
      </dl>
      {unit.specials.length > 0 && <p>{unit.specials.join(", ")}</p>}
      {unit.order && <p>Its order: {unit.order}</p>}
      {seen && unit.at && (
        <p class="faint">
          {nearest
            ? `Sees ${counted(seen.length, "enemy unit")}. The nearest is ${position.units[nearest.unit]?.name}, at ${nearest.distance_text}.`
            : "Sees no enemy."}
        </p>
      )}
    </section>
  );
}

export function Forces(table: TableProps): JSX.Element {
  const { position } = table;
  const [open, setOpen] = useState<UnitId | null>(null);
  const rows = (side: number, group: number | null): JSX.Element[] =>
    position.units.flatMap((unit, id) => {
      if (unit.side !== side || unit.group !== group || unit.presence === "unused") return [];
      if (id === open) return <UnitCard key={id} {...table} id={id} onClose={() => setOpen(null)} />;
      return (
        <button
          key={id}
          type="button"
          class={`play-row ${unit.presence === "in play" ? "" : "faint"}`}
          onClick={() => setOpen(id)}
        >
          <b>{unit.tag}</b>
          <span>
            {unit.name} <small class="faint">{[conditionOf(unit), unit.order].filter(Boolean).join(" · ")}</small>
          </span>
        </button>
      );
    });
  const heading = (who: { name: string; entry: string; fields: FieldValue[] }, Level: "h3" | "h4"): JSX.Element => (
    <header class="play-heading">
      <Level>
        {who.name} <small class="faint">{inWords(who.fields)}</small>
      </Level>
      {position.mode === "umpire" && (
        <Button kind="quiet" icon={Flag} label={`Order ${who.name}`} onClick={() => showOrder(table, who)} />
      )}
      {position.mode !== "play" && who.fields.length > 0 && (
        <Button kind="quiet" icon={Pencil} label={`Correct ${who.name}`} onClick={() => showCorrection(table, who)} />
      )}
    </header>
  );
  return (
    <div class="play-scroll">
      {inWords(position.fields) && <p class="faint">{inWords(position.fields)}</p>}
      {position.sides.map((side, index) => (
        <section key={side.name}>
          {heading({ ...side, entry: side.name }, "h3")}
          <Hands hands={side.hands} />
          {rows(index, null)}
          {position.groups.map(
            (group, id) =>
              rows(index, id).length > 0 && (
                <div key={id}>
                  {heading(group, "h4")}
                  {rows(index, id)}
                </div>
              ),
          )}
        </section>
      ))}
    </div>
  );
}
