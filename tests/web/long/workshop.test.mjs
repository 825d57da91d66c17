// More of the workshop than CI has time for: `make web-test ONLY=long/workshop`.
import assert from "node:assert/strict";
import {
  button,
  eventually,
  goToScreen,
  openFiles,
  PHONE,
  replaceText,
  see,
  textInEditor,
  workshopTest,
} from "../harness.mjs";
import { addFile, field, framed, hasRows, rowsOf, TOSS } from "../screens.mjs";

const PLANS = 'plan "Stand" for Red { all: hold }\nplan "Rush" for Red { all: attack Blue }\n';

workshopTest("plans and skill are compared, and a row is watched and mapped", PHONE, async (page) => {
  await openFiles(page, { "toss.rules": TOSS + PLANS });
  await goToScreen(page, "Playtest");
  await field(page, "The question").selectOption("plans");
  await button(page, "Play the games").click();
  await see(page, "Toss: 2 pairings");
  await see(page, /^Best for Red/);
  await page.getByRole("radio", { name: /Rush/ }).check();
  await see(page.getByRole("table", { name: "Who wins", exact: true }), "Rush");
  await button(page, "Watch").click();
  await framed(page, "Game 1").getByRole("button", { name: "Play" }).waitFor();
  await button(page, "Map the fighting").click();
  assert.match(decodeURIComponent(await page.locator(".playtest-fights img").getAttribute("src")), /destroyed here/);

  await field(page, "The question").selectOption("skill");
  await button(page, "Play the games").click();
  await see(page, "Toss: 9 pairings");
  // Nobody has a choice, so every row is the same games.
  const rows = await rowsOf(page, "Who wins in each pairing");
  assert.equal(new Set(rows.map((row) => row.match(/[\d.]+%/g).join())).size, 1);
});

workshopTest("the game in which the rules went wrong can be watched", {}, async (page) => {
  await openFiles(page, { "toss.rules": TOSS.replace("result stone", "result 6 / (stone - 1) rounded down") });
  await goToScreen(page, "Playtest");
  await see(page, "The games could not be played");
  assert.doesNotMatch(await page.getByRole("alert").innerText(), /--|ramrod/);
  await button(page, "Watch").click();
  await see(page, "This game went wrong");
});

workshopTest("the map and the mistakes follow a variant, and odds a kept version", {}, async (page) => {
  await openFiles(page, { "toss.rules": TOSS });
  await addFile(page, "near.rules", 'variant "Near" of "toss"\nadd to side Red { unit Squire { at: (2", 9") } }\n');
  await addFile(page, "slow.rules", 'variant "Slow" of "toss"\nchange unit Blue.David { pace: 1" }\n');
  await addFile(page, "fast.rules", 'variant "Fast" of "toss"\nchange unit Blue.David { pace: 9" }\n');
  await goToScreen(page, "Variants");
  await page.getByLabel("Near", { exact: true }).check();
  await page.getByLabel("Slow", { exact: true }).check();
  await goToScreen(page, "Write");
  await page.getByRole("tab", { name: "toss.rules" }).click();
  await page.getByLabel(/Squire/).press("ArrowUp");
  await see(page, "change it in the variant's text");
  await page.getByLabel(/Goliath/).press("ArrowLeft");
  await eventually(async () => assert.match(await textInEditor(page), /Goliath { at: \(5.5", 10"\) }/));

  await goToScreen(page, "Compare");
  await button(page, "Keep this version").click();
  await page.getByRole("dialog").getByRole("textbox").fill("Monday");
  await page.keyboard.press("Enter");
  await goToScreen(page, "Write");
  await replaceText(page, "needed: 5", "needed: 4");
  await goToScreen(page, "Odds");
  await page.getByRole("tab", { name: "Side by side" }).click();
  await field(page, "Compare").selectOption({ label: "Monday" });
  // A 5 or 6, and then a 4 too.
  await hasRows(page, "Chance of each result", ["yes 33.33% 50.00% +16.67%"]);

  await goToScreen(page, "Variants");
  await page.getByLabel("Fast", { exact: true }).check();
  await goToScreen(page, "Write");
  await see(page.getByRole("region", { name: "Mistakes and warnings" }), /disagree about/);
});

workshopTest("every screen is reached and used by keyboard alone", { hosted: true }, async (page) => {
  const tabTo = async (locator, key = "Tab") => {
    await locator.first().waitFor();
    for (let presses = 0; !(await locator.first().evaluate((one) => one === document.activeElement)); presses++) {
      assert.ok(presses < 60, `Tab does not reach ${locator}`);
      await page.keyboard.press(key);
    }
  };
  const press = async (locator, key) => {
    await tabTo(locator, key);
    await page.keyboard.press("Enter");
  };
  const visit = (name) => press(page.getByRole("navigation").getByRole("link", { name, exact: true }), "Shift+Tab");

  await press(button(page, "Weehawken"));
  await see(page, "No mistakes");
  await tabTo(page.getByRole("textbox", { name: /^The text of/ }));
  await page.keyboard.type("# Mine\n");
  await tabTo(page.locator(".map-table").getByLabel(/^Burr/));
  const before = await textInEditor(page);
  await page.keyboard.press("ArrowRight");
  await eventually(async () => assert.notEqual(await textInEditor(page), before));
  await visit("Odds");
  await tabTo(field(page, "Range"));
  await page.keyboard.type("8");
  await see(page, "Long range");
  await visit("Variants");
  await tabTo(button(page, "New variant"));
  await visit("Compare");
  await press(button(page, "Keep this version"));
  await page.keyboard.type("Monday\n");
  await see(page.getByRole("main").getByRole("listitem"), "Monday");
  await visit("Playtest");
  await press(button(page, "Map the fighting"));
  await page.locator(".playtest-fights img").waitFor();
  await visit("Print");
  await tabTo(page.getByRole("tab", { name: "Sheets" }));
  await page.keyboard.press("ArrowRight");
  await page.getByRole("tab", { name: "Unit cards", selected: true }).waitFor();
  await visit("Play");
  await press(button(page, "Begin"));
  await press(button(page, "Choose for me"));
  await press(button(page, "Undo"), "Shift+Tab");

  const session = await page.context().newCDPSession(page);
  assert.deepEqual((await session.send("Page.getAppManifest")).errors, []);
  const { installabilityErrors } = await session.send("Page.getInstallabilityErrors");
  // A test's browser keeps nothing, and so can install nothing.
  assert.deepEqual(
    installabilityErrors.filter(({ errorId }) => errorId !== "in-incognito"),
    [],
  );
});
