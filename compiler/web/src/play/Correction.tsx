// Puts the game right where the real table differs. The record keeps each correction.
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { FieldsAnswer, FieldValue, UnitState } from "../engine/play";
import { Button, Select, showDialog, TextField } from "../ui";
import type { TableProps } from "./Asking";
import { EntryDialog } from "./EntryDialog";
import { pointEntry } from "./pointing";
import { useQuery } from "./useQuery";

type Subject = UnitState | { name: string; entry: string; fields: FieldValue[] };

/** One thing that may be corrected. With no `names` its value is typed, and with no `hint` either it has none. */
interface Matter {
  label: string;
  names?: readonly string[] | null;
  hint?: string;
  entry(value: string): string;
}

function mattersOf(subject: Subject, known: FieldsAnswer | null): Matter[] {
  const who = subject.entry;
  const fields = subject.fields.map(({ name, value }): Matter => {
    const field = "presence" in subject ? known?.unit_fields.find((candidate) => candidate.name === name) : undefined;
    return {
      label: name,
      names: field?.kind === "flag" ? ["yes", "no"] : field?.names,
      hint: `It is ${value} now.`,
      entry: (wanted) => `set ${who} ${name} to ${wanted}`,
    };
  });
  if (!("presence" in subject)) return fields;
  const others = known?.specials.filter((special) => !subject.specials.includes(special)) ?? [];
  return [
    ...fields,
    {
      label: "Its position",
      hint: "Across and up from the south-west corner, as in 12 8.5",
      entry: (at: string) => `set ${who} at to ${at}`,
    },
    {
      label: "Its facing",
      hint: "In degrees clockwise from north.",
      entry: (angle: string) => `set ${who} facing to ${angle}`,
    },
    { label: "Give it a special rule", names: others, entry: (special: string) => `give ${who} ${special}` },
    {
      label: "Take a special rule away",
      names: subject.specials,
      entry: (special: string) => `take ${who} ${special}`,
    },
    subject.presence === "in play"
      ? { label: "Remove it from play", entry: () => `remove ${who}` }
      : { label: "Bring it back into play", entry: () => `restore ${who}` },
  ].filter((matter: Matter) => matter.names?.length !== 0);
}

function Correction({ table, subject, close }: { table: TableProps; subject: Subject; close(): void }): JSX.Element {
  const { sitting, pointing, position } = table;
  const matters = mattersOf(subject, useQuery<FieldsAnswer>(sitting, { query: "fields" }));
  const [label, setLabel] = useState("");
  const [typed, setTyped] = useState("");
  const matter = matters.find((candidate) => candidate.label === label) ?? matters[0];
  const value = typed.trim() || matter?.names?.[0] || "";
  const pick = (): void => {
    close();
    pointing.wanted.value = {
      prompt: `Tap the map where ${subject.name} stands.`,
      take: (at) => pointing.enter(`set ${subject.entry} at to ${pointEntry(at)}`),
    };
  };
  const entry = matter && (value !== "" || !matter.hint) ? matter.entry(value) : null;
  return (
    <EntryDialog sitting={sitting} title={`Correct ${subject.name}`} action="Correct" entry={entry} close={close}>
      <Select
        label="What to correct"
        options={matters.map((each) => each.label)}
        value={matter?.label ?? ""}
        onChange={(chosen) => {
          setLabel(chosen);
          setTyped("");
        }}
      />
      {matter?.names && (
        <Select label="It should be" hint={matter.hint} options={matter.names} value={value} onChange={setTyped} />
      )}
      {matter?.hint && !matter.names && (
        <TextField label="It should be" hint={matter.hint} value={typed} onChange={setTyped} />
      )}
      {"presence" in subject && position.mode === "umpire" && sitting.ground && (
        <Button onClick={pick}>Show its place on the map</Button>
      )}
    </EntryDialog>
  );
}

export function showCorrection(table: TableProps, subject: Subject): void {
  showDialog((close) => <Correction table={table} subject={subject} close={() => close()} />);
}
