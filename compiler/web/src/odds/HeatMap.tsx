import type { JSX } from "preact";
import { inWords } from "../offer/offer";
import type { Grid, OddsTable } from "./results";

/** The deepest shade, in hundredths, still leaves the figures easy to read. */
const DEEPEST = 45;
/** Of the width, in hundredths. The rest is for the labels. */
const COLUMNS_SHARE = 72;

function HeatMap({ grid }: { grid: Grid }): JSX.Element {
  const values = grid.rows.flatMap((row) => row.values).filter((value) => value !== null);
  const least = Math.min(0, ...values);
  const span = Math.max(...values) - least || 1;
  const shade = (value: number | null | undefined): string | undefined =>
    typeof value === "number"
      ? `color-mix(in srgb, var(--series-1) ${(DEEPEST * (value - least)) / span}%, var(--surface))`
      : undefined;
  return (
    <section class="odds-grid">
      <h3>{grid.title.replaceAll("_", " ")}</h3>
      <div class="scroll">
        <table class="table" aria-label={grid.title}>
          <thead>
            {grid.column_name !== null && (
              <tr>
                <td colSpan={grid.row_names.length} />
                <th colSpan={grid.columns.length} class="odds-across">
                  {inWords(grid.column_name)}
                </th>
              </tr>
            )}
            <tr>
              {grid.row_names.map((name) => (
                <th key={name}>{inWords(name)}</th>
              ))}
              {grid.columns.map((name, column) => (
                <th key={column} class="odds-column" style={{ width: `${COLUMNS_SHARE / grid.columns.length}%` }}>
                  {name.replaceAll("_", " ")}
                </th>
              ))}
            </tr>
          </thead>
          <tbody>
            {grid.rows.map((row, index) => (
              <tr key={index}>
                {row.labels.map((label, column) => (
                  <th key={column} scope="row">
                    {label.replaceAll("_", " ")}
                  </th>
                ))}
                {row.texts.map((text, column) => (
                  <td key={column} class="figure" style={{ background: shade(row.values[column]) }}>
                    {text}
                  </td>
                ))}
              </tr>
            ))}
          </tbody>
        </table>
      </div>
    </section>
  );
}

export function HeatMaps({ table }: { table: OddsTable }): JSX.Element {
  return (
    <>
      {table.grids.map((grid) => (
        <HeatMap key={grid.title} grid={grid} />
      ))}
      {table.notes.map((note) => (
        <p key={note} class="faint">
          {note}
        </p>
      ))}
    </>
  );
}
