// The umpire's shortcuts: one answer for a whole group, "the rest hold" and "follow the plan".
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { ChoiceQuestion } from "../engine/play";
import { Button, Select, showDialog, Tabs, TextField } from "../ui";
import type { TableProps } from "./Asking";
import { Choice } from "./Choice";
import { EntryDialog } from "./EntryDialog";
import { placeOf } from "./ground";
import { pointEntry } from "./pointing";

interface Recipient {
  name: string;
  entry: string;
}

const STANDING_ORDERS = [
  { value: "hold", label: "Hold" },
  { value: "auto", label: "Leave it to the tactics" },
  { value: "ask", label: "Ask me each time" },
  { value: "", label: "An order of my own…" },
];

function Order({ table, to, close }: { table: TableProps; to: Recipient; close(): void }): JSX.Element {
  const { sitting, position } = table;
  const question = sitting.question.value;
  const offered = question?.kind === "choice" && question.of === "name" ? question.options.map(({ name }) => name) : [];
  const [standing, setStanding] = useState("hold");
  const [own, setOwn] = useState("");
  const [length, setLength] = useState("");
  const goals = position.units.flatMap((unit) => {
    const at = placeOf(unit);
    return at ? [{ value: `toward ${pointEntry(at)}`, label: `toward ${unit.name} (${unit.tag})` }] : [];
  });
  const [way, setWay] = useState("north");
  const moves = !STANDING_ORDERS.some(({ value }) => value !== "" && value === standing);
  const parts = [standing || own.trim(), moves && length.trim() && `${length.trim()} ${way}`].filter(Boolean);
  const entry = parts.length > 0 ? `${to.entry}: ${parts.join(", ")}` : null;
  const pick = (): void => {
    close();
    table.pointing.wanted.value = {
      prompt: `Tap the map where ${to.name} is to head for.`,
      take: (at) => table.pointing.enter(`${to.entry}: ${pointEntry(at)}`),
    };
  };
  const compass = ["north", "north-east", "east", "south-east", "south", "south-west", "west", "north-west"];
  return (
    <EntryDialog sitting={sitting} title={`Order ${to.name}`} action="Give the order" entry={entry} close={close}>
      <Select
        label="For this turn"
        options={[...STANDING_ORDERS, ...offered.filter((name) => name !== "hold")]}
        value={standing}
        onChange={setStanding}
      />
      {standing === "" && (
        <TextField
          label="The options to take"
          hint="As the rules name them, with commas between."
          value={own}
          onChange={setOwn}
        />
      )}
      {moves && <TextField label="How far, if it moves" inputMode="decimal" value={length} onChange={setLength} />}
      {moves && <Select label="Which way" options={[...compass, ...goals]} value={way} onChange={setWay} />}
      {sitting.ground && <Button onClick={pick}>Or send it to a place on the map</Button>}
    </EntryDialog>
  );
}

export function showOrder(table: TableProps, to: Recipient): void {
  showDialog((close) => <Order table={table} to={to} close={() => close()} />);
}

export function UmpiredChoice({ question, ...table }: TableProps & { question: ChoiceQuestion }): JSX.Element {
  const { sitting, pointing, position } = table;
  const [scope, setScope] = useState("unit");
  const unit = position.units[question.unit_id ?? -1];
  const group = question.of === "name" ? position.groups[unit?.group ?? -1] : undefined;
  const enter = (entry: string): void => pointing.enter(entry);
  const scopes = [
    { id: "unit", title: "This unit" },
    { id: "group", title: `All of ${group?.name}` },
  ];
  return (
    <>
      {group && <Tabs label="Whom the answer is for" tabs={scopes} value={scope} onChange={setScope} />}
      <Choice
        question={question}
        hasMap={sitting.ground !== null}
        enter={enter}
        choose={({ entry, name }) => enter(group && scope === "group" ? `${group.entry}: ${name}` : entry)}
      />
      <div class="play-options play-shortcuts">
        <Button onClick={() => enter("the rest hold")}>The rest hold</Button>
        {position.sides[question.side_id]?.plans.length ? (
          <Button onClick={() => enter("follow the plan")}>Follow the plan</Button>
        ) : (
          <Button onClick={() => enter("the rest auto")}>The rest by tactics</Button>
        )}
        {unit && (
          <Button onClick={() => showOrder(table, position.groups[unit.group ?? -1] ?? unit)}>Give an order…</Button>
        )}
      </div>
    </>
  );
}
