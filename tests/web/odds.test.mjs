// The Odds screen and pane. Every expected figure is counted by hand, in the comment above it.
import assert from "node:assert/strict";
import {
  button,
  downloaded,
  eventually,
  goToScreen,
  openFiles,
  openGame,
  PHONE,
  replaceText,
  see,
  workshopTest,
} from "./harness.mjs";
import { addFile, field, hasRows, rowsOf, saveAs } from "./screens.mjs";

const AMBUSH = `rules "Ambush"
unit { figures: 8, in_cover: no }
troop Militia {}
troop Rangers { figures: 12 }
procedure volley(firer: unit, target: unit, range: length = distance(firer, target)) {
  need "In range": range <= 10"
  roll hits = (firer.figures / 4 rounded up) d6 each 5+ { "Cover": -1 if target.in_cover }
  target.figures -= hits
  result hits
}
procedure dither() {
  while yes { roll doubt = d6 }
  result 1
}
`;
const RAIN = 'variant "Rain" of "ambush"\nrule "Wet" { modify volley.hits -1 }\n';

workshopTest("the duel's odds are two taps from the start", { ...PHONE, hosted: true }, async (page) => {
  await openGame(page, "Weehawken");
  await goToScreen(page, "Odds");
  // At short range and standing, 3 or more hits, which is 2/3. Then a 1 kills.
  await hasRows(page, "Chances", ["Miss 33.33%", "Killed 11.11%"]);
  await see(page, "+1 Short range");

  // At long range the two modifiers cancel, and cover leaves only a 6.
  await field(page, "Range").fill("8");
  await button(page, "Add a condition").click();
  await field(page, "Suppose that").selectOption("target.in_cover");
  await page.getByText("More choices").click();
  await field(page, "Show exact fractions").check();
  await hasRows(page, "Chances", ["Miss 83.33% 5/6", "Killed 2.78% 1/36"]);
  await see(page, "-1 Target in cover");

  await field(page, "Range").fill("10");
  await see(page, "The rules do not allow this");
  await see(page, "In range");

  // A charge measures for itself, so the models are stood near each other. It goes home on 4 or more.
  await field(page, "The odds of").selectOption("charge");
  await hasRows(page, "Chances", ["Falls short 50.00% 1/2"]);
});

workshopTest("odds follow the text, and come as tables, side by side and joint", {}, async (page) => {
  await openFiles(page, { "ambush.rules": AMBUSH });
  await page.getByRole("tab", { name: "Odds" }).click();
  // Two dice at 1/3 each, and then at 1/2.
  await hasRows(page, "Chances", ["0 44.44% 100.00%", "1 44.44% 55.56%", "2 11.11% 11.11%"]);
  await replaceText(page, "each 5+", "each 4+ oops");
  await see(page, "The odds cannot be worked out");
  await replaceText(page, " oops", "");
  await hasRows(page, "Chances", ["0 25.00% 100.00%", "1 50.00% 75.00%", "2 25.00% 25.00%"]);

  await addFile(page, "rain.rules", RAIN);
  await goToScreen(page, "Odds");
  await page.getByRole("tab", { name: "Side by side" }).click();
  await hasRows(page, "Chance of each result", ["0 25.00% 44.44% +19.44%", "2 25.00% 11.11% -13.89%"]);
});

workshopTest("a table is saved, an endless loop is told, and what is too large is estimated", {}, async (page) => {
  const horde = "procedure horde() {\n  roll lot = 900d1000\n  result lot > 450450\n}\n";
  await openFiles(page, { "ambush.rules": AMBUSH + horde });
  await goToScreen(page, "Odds");
  await page.getByRole("tab", { name: "Table" }).click();
  // A third of two dice or of three, up to 10".
  await hasRows(page, /^Mean/, ["Militia 0.667 0.667 0.667 0.667 0.667 –", "Rangers 1.000 1.000 1.000 1.000 1.000 –"]);
  const { name, bytes } = await downloaded(page, () => saveAs(page, /CSV/));
  assert.equal(name, "ambush-volley-odds.csv");
  assert.match(bytes.toString(), /^Militia,2in,0\.666666/m);

  await page.getByRole("tab", { name: "Chances" }).click();
  await page.getByText("More choices").click();
  await button(page, "Look at something else too").click();
  await hasRows(page, "Chances", ["0 8 44.44%", "1 7 44.44%", "2 6 11.11%"]);

  await field(page, "The odds of").selectOption("dither");
  await eventually(async () => assert.match(await page.getByRole("alert").innerText(), /for ever|never end/));

  await field(page, "The odds of").selectOption("horde");
  await see(page, "so this is an estimate");
  await see(page, "100,000 trials");
  // That is the middle of all totals, so each answer is as good as even.
  for (const row of await rowsOf(page, "Chances")) assert.match(row, /^(No|Yes) (49|50)\.\d\d%/);
});
