// Asks what each column of a spreadsheet is, and writes that into the scenario.
import "./columns.css";
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { editFile, offsetOf } from "../editor/documents";
import { engine } from "../frame/engine";
import { jsonOf } from "../frame/operation";
import { files, mainPath } from "../project/store";
import { Dialog, Select, showDialog, tell } from "../ui";

interface Column {
  heading: string;
  samples: string[];
  use: string;
  measure: string;
}

interface Sheet {
  columns: Column[];
  fields: { name: string; use: string; is_measured: boolean }[];
  sides: string[];
  rows: number;
}

interface Answer {
  sides: string[];
  uses: string[];
  measures: string[];
}

const ROLES = Object.entries({
  text: "Text, to print on the roster",
  ignored: "Leave it out",
  name: "The unit's name",
  troop: "Its troop",
  side: "Its side",
  group: "Its group",
  count: "How many such units",
  specials: "Specials that it has",
  lacks: "Specials that it lacks",
  starts_hidden: "Whether it starts hidden",
  x: "Position, across",
  y: "Position, up",
}).map(([value, label]) => ({ value, label }));

const MAY_REPEAT = ["text", "ignored", "specials"];
const MEASURES = ["inches", "cm", "mm", "feet", "squares", "hexes", "degrees"];

const isMeasured = (sheet: Sheet, use: string): boolean =>
  use === "x" || use === "y" || sheet.fields.some((field) => field.use === use && field.is_measured);

function faultIn(sheet: Sheet, columns: Column[], column: Column): string | null {
  const twin = columns.find((other) => other.use === column.use);
  if (twin !== column && !MAY_REPEAT.includes(column.use)) return `“${twin?.heading}” is that already.`;
  const isBare = column.samples.some((sample) => /^[\d.,]*[1-9][\d.,]*$/.test(sample));
  return isMeasured(sheet, column.use) && isBare && column.measure === "" ? "Say what its numbers are in." : null;
}

function ColumnsDialog(props: { path: string; sheet: Sheet; close: (answer?: Answer) => void }): JSX.Element {
  const { path, sheet, close } = props;
  const [columns, setColumns] = useState(sheet.columns);
  const [side, setSide] = useState(sheet.sides[0] ?? "");
  const has = (use: string): boolean => columns.some((column) => column.use === use);
  const change = (index: number, to: Partial<Column>): void =>
    setColumns(columns.map((column, i) => (i === index ? { ...column, ...to } : column)));
  const options = [...ROLES, ...sheet.fields.map(({ name, use }) => ({ value: use, label: `Field: ${name}` }))];
  const isNamed = has("name") || has("troop");
  const action = {
    title: "Add the units",
    disabled: !isNamed || columns.some((column) => faultIn(sheet, columns, column)),
    run: () =>
      close({
        sides: has("side") ? sheet.sides : [side],
        uses: columns.map((column) => column.use),
        measures: columns.map((column) => (isMeasured(sheet, column.use) ? column.measure : "")),
      }),
  };
  return (
    <Dialog title={`Match the columns of ${path}`} onClose={() => close()} action={action}>
      <p>
        It has {sheet.rows} {sheet.rows === 1 ? "row" : "rows"}. Check these guesses; the spreadsheet is not changed.
      </p>
      {!has("side") && <Select label="These units belong to" value={side} options={sheet.sides} onChange={setSide} />}
      <div class="columns-list">
        {columns.map(
          (column, i) =>
            column.heading !== "" && (
              <div key={i} class="columns-match">
                <Select
                  label={column.heading}
                  hint={column.samples.join(" · ") || "Empty"}
                  fault={faultIn(sheet, columns, column)}
                  value={column.use}
                  options={options}
                  onChange={(use) => change(i, { use })}
                />
                {isMeasured(sheet, column.use) && (
                  <Select
                    label={`${column.heading} is in`}
                    value={column.measure}
                    options={[
                      { value: "", label: "As written" },
                      ...new Set([...MEASURES, column.measure].filter(Boolean)),
                    ]}
                    onChange={(measure) => change(i, { measure })}
                  />
                )}
              </div>
            ),
        )}
      </div>
      {!isNamed && <p role="alert">One column must be the unit's name or its troop.</p>}
    </Dialog>
  );
}

/** Does nothing if the project has no sides to add to, or already reads the file without a mistake. */
export async function matchColumns(path: string): Promise<void> {
  const main = mainPath.value;
  const roster = "../".repeat(main.split("/").length - 1) + path;
  const request = { rules: { path: main }, roster };
  const found = await engine.run("columns", request, { files: files.value });
  if (found.status === "negative") return;
  const sheet = found.status === "done" && jsonOf<Sheet>(found);
  if (!sheet) return tell(`The columns of ${path} could not be matched: ${found.messages[0]?.text}.`, "error");
  const answer = await showDialog<Answer>((close) => <ColumnsDialog path={path} sheet={sheet} close={close} />);
  if (answer === undefined) return;
  const before = files.value;
  const result = await engine.run("columns", { ...request, ...answer }, { files: before });
  const edit = result.status === "done" && jsonOf<{ first_line: number; last_line: number; text: string }>(result);
  const isMade =
    edit &&
    files.value === before &&
    editFile(main, {
      from: offsetOf(main, edit.first_line, 1),
      to: offsetOf(main, edit.last_line, Number.MAX_SAFE_INTEGER),
      insert: edit.text,
    });
  if (!isMade) tell(`The units were not added: ${result.messages[0]?.text ?? `${main} could not be edited`}.`, "error");
}
