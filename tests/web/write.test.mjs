import assert from "node:assert/strict";
import {
  button,
  choose,
  editor,
  eventually,
  openFiles,
  PHONE,
  replaceText,
  see,
  select,
  textInEditor,
  workshopTest,
} from "./harness.mjs";

const FARM = `scenario "Farm" using "one-hour"

## The <img src=x onerror="window.wasRun = true"> old yard.
area "Farm Yard": town { at: (18", 26"), radius: 3" }

side Blue {
  objective: "Farm Yard"
  unit Guns: Artillery { at: (31", 3") }
}

side Red {
  unit Foot: Infantry { at: (18", 30") }
}
`;

const expectText = (page, text) => eventually(async () => assert.equal(await textInEditor(page), text));

workshopTest("a slip is found, fixed, undone and completed", {}, async (page) => {
  await openFiles(page, { "farm.rules": FARM });
  await see(page, "No mistakes");
  await replaceText(page, "Artillery", "Artilery");
  await see(page, 'There is no troop called "Artilery"');
  await button(page, "farm.rules, line 8").click();
  await eventually(async () => assert.equal(await page.evaluate(() => String(getSelection())), "Artilery"));
  await page
    .locator(".findings")
    .getByRole("button", { name: /Artillery/ })
    .click();
  await expectText(page, FARM);
  await see(page, "No mistakes");
  await button(page, "Undo").click();
  await see(page, "1 mistake");
  await select(page, "Artilery");
  await page.keyboard.type("Cav");
  await page.getByRole("option", { name: /^Cavalry/ }).click();
  await expectText(page, FARM.replace("Artillery", "Cavalry"));
});

workshopTest("an army is held to its list as it is typed", {}, async (page) => {
  const text = 'scenario "Raid"\ntroop Guns\nside Blue {\n  at most 1 Guns\n  unit Battery: Guns x 2\n}\n';
  await openFiles(page, { "raid.rules": text });
  await see(page, "has 2 Guns, where 1 is allowed");
  await replaceText(page, "most 1", "most 2");
  await see(page, "No mistakes");
});

workshopTest("names are explained, found and renamed by keyboard", { hosted: true }, async (page) => {
  await openFiles(page, { "farm.rules": FARM.replace("  unit Foot: ", "unit Foot:") });
  await see(page, "No mistakes");
  await editor(page).press("Shift+Alt+F");
  await expectText(page, FARM);
  await select(page, "arm Yard");
  await eventually(async () => assert.equal(await page.locator(".mention").count(), 2));
  await page.keyboard.press("F1");
  await page.locator(".cm-tooltip").getByText("old yard").waitFor();
  assert.deepEqual(
    [await page.locator(".cm-tooltip img").count(), await page.evaluate(() => window.wasRun)],
    [0, undefined],
  );
  await page.keyboard.press("Shift+F12");
  await see(page, "2 uses");
  await page.keyboard.press("F2");
  await page.getByLabel("New name").fill("Mill Yard");
  await page.keyboard.press("Enter");
  await expectText(page, FARM.replaceAll("Farm Yard", "Mill Yard"));
  await select(page, "Infantry");
  await page.keyboard.press("F12");
  await see(page, "only for reading");
  const shipped = await textInEditor(page);
  await editor(page).press("x");
  assert.match(shipped, /troop Infantry/);
  assert.equal(await textInEditor(page), shipped);
});

workshopTest("on a phone, an endless loop is named and the page stays live", PHONE, async (page) => {
  const rules =
    'rules "Loop"\n\nprocedure spin() {\n  let n = 0\n  while n < 1 { n = n * 1 }\n  result n\n}\n\nexample "Spin" { expect spin() is 0 }\n';
  await openFiles(page, { "loop.rules": rules });
  await choose(page, "Tools", "Run the examples");
  await page
    .getByRole("region", { name: "Examples" })
    .getByText(/loop.*(never|not) end|for ever|steps/)
    .first()
    .waitFor();
  await replaceText(page, "n < 1", "n < 0");
  await see(page, /1 example.* passed/);
  await choose(page, "Tools", "Outline");
  await page.getByRole("dialog").getByRole("button", { name: /^spin/ }).tap();
  await eventually(async () => assert.equal(await page.evaluate(() => String(getSelection())), "spin"));
});
