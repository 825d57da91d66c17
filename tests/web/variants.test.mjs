// The Variants and Compare screens.
import assert from "node:assert/strict";
import {
  button,
  choose,
  downloaded,
  goToScreen,
  openFiles,
  openGame,
  PHONE,
  replaceText,
  see,
  workshopTest,
} from "./harness.mjs";
import { addFile, field, framed, hasRows, saveAs, TOSS } from "./screens.mjs";

workshopTest("only the shipped variants of these rules are offered", { ...PHONE, hosted: true }, async (page) => {
  await openGame(page, "The Frontier");
  await goToScreen(page, "Variants");
  await field(page, "Chance Cards").focus();
  await page.keyboard.press("Space");
  // The scenario is built on this one, and the other is for other rules.
  assert.equal(await page.getByRole("checkbox", { name: /^(One-Hour AWI$|Major Dundee)/ }).count(), 0);
  await page.getByRole("link", { name: "See what changes" }).click();
  await framed(page, "Errata")
    .getByRole("heading", { name: /Chance Cards/ })
    .first()
    .waitFor();
});

workshopTest("a setting and a variant reach the odds, and versions are compared", {}, async (page) => {
  await openFiles(page, { "toss.rules": TOSS });
  await goToScreen(page, "Compare");
  await see(page, "These two are the same");
  await button(page, "Keep this version").click();
  await field(page, "Name").fill("Club <i>night</i>");
  await page.keyboard.press("Enter");

  await goToScreen(page, "Variants");
  await see(page, "The throw with which Blue wins.");
  await field(page, "Needed").fill("lots");
  await see(page, "The rules cannot take that setting");
  await field(page, "Needed").fill("3");
  await goToScreen(page, "Odds");
  // 3 or more is four faces in six.
  await hasRows(page, "Chances", ["Yes 66.67%"]);
  await goToScreen(page, "Variants");
  await button(page, "Back to 5").click();

  await goToScreen(page, "Write");
  await replaceText(page, "needed: 5", "needed: 1");
  await goToScreen(page, "Compare");
  await framed(page, "Errata")
    .getByText(/is now 1, not 5/)
    .first()
    .waitFor();
  await framed(page, "Errata")
    .getByText(/Club <i>night<\/i>/)
    .first()
    .waitFor();
  await field(page, "Also play").selectOption("200");
  await framed(page, "Errata")
    .getByText(/Blue.*100(\.0)?%/)
    .first()
    .waitFor();
  const { bytes } = await downloaded(page, () => saveAs(page, /Markdown/));
  assert.match(bytes.toString(), /is now 1, not 5/);

  await choose(page, /^More for Club/, "Go back to this version");
  await addFile(page, "wind.rules", 'variant "Wind" of "toss"\nrule "Gust" { modify sling.stone -1 }\n');
  await goToScreen(page, "Variants");
  await field(page, "Wind").check();
  await goToScreen(page, "Odds");
  // 5 is needed again, and only a 6 is enough.
  await hasRows(page, "Chances", ["Yes 16.67%"]);
});
