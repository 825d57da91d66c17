// What the tests of the screens that ask the engine questions share.
import assert from "node:assert/strict";
import { choose, dropFiles, eventually } from "./harness.mjs";

/** One die decides it: Blue wins on `needed` or more, which is one game in three. */
export const TOSS = `## Two <b>champions</b> settle it.
scenario "Toss"
board: 12" x 12"
turns: 3
## The throw with which Blue wins.
setting needed: 5
unit { pace: 5" }
side Blue { unit David { at: (6", 2") } }
side Red { unit Goliath { at: (6", 10") } }
procedure sling() {
  roll stone = d6
  result stone >= needed
}
each turn { if sling() { remove Goliath } else { remove David } }
victory { "Last standing": each side wins if count(side.enemies) is 0 }
`;

export const field = (page, label) => page.getByLabel(new RegExp(`^${label}`)).and(page.locator("input, select"));
export const saveAs = (page, form) => choose(page, "Save", form);

export async function rowsOf(page, name) {
  const rows = await page.getByRole("table", { name }).locator("tbody tr").allInnerTexts();
  return rows.map((row) => row.replaceAll(/\s+/g, " ").trim());
}

/** Waits until the table has these rows, among others. */
export function hasRows(page, name, wanted) {
  return eventually(async () => {
    const rows = await rowsOf(page, name);
    assert.deepEqual(
      wanted.filter((row) => !rows.includes(row)),
      [],
      rows.join("\n"),
    );
  });
}

export const framed = (page, title) => page.frameLocator(`iframe[title="${title}"]`);

export async function addFile(page, name, text) {
  await dropFiles(page, { [name]: text });
  await page.getByRole("textbox", { name: `The text of ${name}` }).waitFor();
}
