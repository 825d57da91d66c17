// Dropping a spreadsheet into a scenario, and saying what its columns are.
import assert from "node:assert/strict";
import { button, dropFiles, editor, eventually, openFiles, see, textInEditor, workshopTest } from "./harness.mjs";

const SCENARIO = `scenario "Muster"

kind grade: Raw, Veteran
unit { figures: 24, pace: 15cm, grade: Raw }
troop Infantry {}
troop Cavalry {}

side Blue { unit Staff: Cavalry }
side Red { unit Picket: Infantry }
`;

const SHEET = `ID,Regiment,Type,Figs,Quality,Move,Colonel,Painted?
1,Ashby Fusiliers,Infantry,24,Veteran,15,Col. A. Marchbank,Yes
2,Denholm Dragoons,Cavalry,12,Raw,25,Maj. de la Tour (acting),No
`;

const WRITTEN = `side Red {
  unit Picket: Infantry
  units from "army.csv" {
    column ID is ignored
    column Regiment is name
    column Type is troop
    column Figs is figures
    column Quality is grade
    column Move is pace in cm
    column Colonel is text
    column "Painted?" is text
  }
}`;

workshopTest("a dropped spreadsheet is matched, and written in as one edit", {}, async (page) => {
  await openFiles(page, { "muster.rules": SCENARIO });
  await dropFiles(page, { "army.csv": SHEET });
  const pick = (label, value) => page.getByRole("dialog").getByLabel(label, { exact: true }).selectOption(value);
  await see(page, "Ashby Fusiliers · Denholm Dragoons");
  await pick("These units belong to", "Red");
  await pick("ID", "ignored");
  await pick("Move", "pace");
  await see(page, "Say what its numbers are in.");
  assert.ok(await button(page, "Add the units").isDisabled());
  await pick("Move is in", "cm");
  await button(page, "Add the units").click();
  const expected = SCENARIO.replace("side Red { unit Picket: Infantry }", WRITTEN);
  await eventually(async () => assert.equal(await textInEditor(page), expected));
  await editor(page).press("Control+z");
  await eventually(async () => assert.equal(await textInEditor(page), SCENARIO));
});
