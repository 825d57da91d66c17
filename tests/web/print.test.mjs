// The Print screen.
import assert from "node:assert/strict";
import { button, downloaded, eventually, goToScreen, openFiles, PHONE, workshopTest } from "./harness.mjs";
import { field, framed, TOSS } from "./screens.mjs";

const save = async (page) => downloaded(page, () => button(page, /^Save (as|for) a/).click());
const show = (page, name) => page.getByRole("tab", { name }).click();

/** Notes which of the two documents the browser sets out to print. */
const watchPrinting = (page) =>
  page.evaluate(() => {
    window.printed = [];
    for (const target of [window, document.querySelector("iframe").contentWindow])
      target.addEventListener("beforeprint", () => window.printed.push(target === window ? "workshop" : "sheet"));
  });

workshopTest("it is the sheet that is printed, and every paper is saved", {}, async (page) => {
  await openFiles(page, { "toss.rules": TOSS });
  await goToScreen(page, "Print");
  const preview = framed(page, "Preview");
  await preview.getByText("Two <b>champions</b> settle it.").waitFor();
  await watchPrinting(page);
  await button(page, "Print").click();
  await eventually(async () => assert.deepEqual(await page.evaluate("printed"), ["sheet"]));
  // Chromium ignores a second print so soon after the first, so the keys are followed only as far as the call.
  await page.evaluate(() => {
    document.querySelector("iframe").contentWindow.print = () => window.printed.push("by key");
  });
  await page.keyboard.press("Control+p");
  await preview.getByText("champions").click();
  await page.keyboard.press("Control+p");
  assert.deepEqual(await page.evaluate("printed"), ["sheet", "by key", "by key"]);

  // 12 x 2.54
  await field(page, "Lengths").selectOption("centimetres");
  await preview
    .getByText(/30\.5 ?cm/)
    .first()
    .waitFor();
  assert.equal((await save(page)).name, "toss-sheets.html");

  await show(page, "Unit cards");
  await preview.getByText("Goliath").first().waitFor();
  await show(page, "Roster");
  await preview.getByRole("cell", { name: "David" }).waitFor();
  assert.match((await save(page)).bytes.toString(), /Red,.*Goliath/);
  await show(page, "Map");
  assert.ok(
    await preview.getByRole("img").evaluate((picture) => picture.decode().then(() => picture.naturalWidth > 0)),
  );
  const map = await save(page);
  assert.equal(map.name, "toss-map.svg");
  assert.match(map.bytes.toString(), /<svg[\s\S]*Goliath/);
});

workshopTest("rules alone have a sheet and errata, but no map or games", { ...PHONE, hosted: true }, async (page) => {
  await openFiles(page, { "club.rules": 'variant "Club" of "duel"\nchange weapon Pistol { long: up to 11" }\n' });
  await goToScreen(page, "Print");
  await framed(page, "Preview").getByText("Pistol").first().waitFor();
  await eventually(async () => assert.deepEqual(await page.getByRole("tab").allInnerTexts(), ["Sheets", "Errata"]));
  await show(page, "Errata");
  await framed(page, "Preview").getByText(/11.*9/).first().waitFor();
  await goToScreen(page, "Playtest");
  await button(page, "New scenario").waitFor();
});
