import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import {
  button,
  choose,
  editor,
  eventually,
  openGame,
  PHONE,
  ROOT,
  replaceText,
  saved,
  see,
  textInEditor,
  workshopTest,
} from "./harness.mjs";

const goToStart = (page) => page.getByRole("link", { name: "Ramrod: start" }).click();
const tabs = (page) => page.getByRole("tablist", { name: "Files" }).getByRole("tab").allTextContents();

workshopTest("a shipped game becomes a project once it is changed", {}, async (page) => {
  const widths = () =>
    page.locator(".game img").evaluateAll((maps) => maps.filter((map) => map.naturalWidth > 0).length);
  const scenarios = readdirSync(`${ROOT}/examples`).filter((name) => name.endsWith(".rules"));
  await eventually(async () => assert.equal(await widths(), scenarios.length));
  await openGame(page, "Weehawken");
  assert.equal(await textInEditor(page), readFileSync(`${ROOT}/examples/weehawken.rules`, "utf8"));
  await replaceText(page, "two armed friends", "two stout friends");
  await goToStart(page);
  await openGame(page, "Weehawken");
  assert.match(await textInEditor(page), /two armed friends/);
  await goToStart(page);
  await page.getByRole("link", { name: "Weehawken" }).click();
  assert.match(await textInEditor(page), /two stout friends/);
  await goToStart(page);
  await button(page, "Delete Weehawken").click();
  await button(page, "Delete").click();
  await page.getByRole("heading", { name: "Your projects" }).waitFor({ state: "detached" });
});

workshopTest("a scenario, a variant and rules are started on a phone", { ...PHONE, hosted: true }, async (page) => {
  const start = async (kind, name) => {
    await goToStart(page);
    await button(page, new RegExp(`^New ${kind}`)).tap();
    await page.getByLabel("Name").fill(name);
    await button(page, "Start").tap();
    await see(page, "No mistakes");
    assert.ok((await textInEditor(page)).includes(`${kind} "${name}"`));
    assert.doesNotMatch(await textInEditor(page), /terminal|ramrod \w/);
    assert.ok(await page.locator("main").evaluate((main) => main.scrollWidth <= main.clientWidth));
  };
  await start("scenario", "Hill of Ré");
  assert.deepEqual(await tabs(page), ["hill-of-ré.rules"]);
  await start("variant", "Club Night");
  assert.match(await textInEditor(page), /of "one-hour"/);
  await start("rules", "Pike");
  assert.deepEqual(await tabs(page), ["pike-trial.rules", "pike.rules"]);
});

workshopTest("the tutorial's examples open, and it all works offline", { hosted: true }, async (page, { stopHost }) => {
  await page.waitForFunction(() => navigator.serviceWorker.controller !== null);
  const { errors, data } = await (await page.context().newCDPSession(page)).send("Page.getAppManifest");
  assert.deepEqual([errors, JSON.parse(data).display], [[], "standalone"]);
  stopHost();
  await page.reload();
  await page.getByRole("link", { name: "Take the tutorial" }).click();
  await button(page, "Open in the editor").last().click();
  await editor(page).waitFor();
  assert.deepEqual(await tabs(page), ["hill-farm.rules", "first-volley.rules"]);
  await see(page, "No mistakes");
  await choose(page, "Tools", "Run the examples");
  await see(page, "examples passed");
  await saved(page);
  await page.goBack();
  await page.getByRole("article").getByRole("link", { name: "Orders of battle" }).click();
  await button(page, "Open in the editor").first().click();
  await page.getByRole("tab", { name: "chippawa.csv" }).waitFor();
  await see(page, "No mistakes");
  await goToStart(page);
  await page.getByRole("link", { name: /^Notices/ }).click();
  await see(page, /^preact \d.*MIT/);
});
