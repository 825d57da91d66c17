import assert from "node:assert/strict";
import { randomBytes } from "node:crypto";
import { readFileSync } from "node:fs";
import { deflateSync } from "node:zlib";
import {
  button,
  choose,
  downloaded,
  dropFiles,
  editor,
  eventually,
  library,
  openFiles,
  openGame,
  replaceText,
  saved,
  see,
  textInEditor,
  workshopTest,
} from "./harness.mjs";

const { strFromU8, unzipSync, zipSync } = library("fflate");

// These are what release formats look like. They are never changed, and a new format adds its own.
const fixture = (name) => readFileSync(new URL(`fixtures/${name}`, import.meta.url));
const STORED = JSON.parse(fixture("stored-1.json"));

const holds = (page, pattern) => eventually(async () => assert.match(await textInEditor(page), pattern));
const linkOf = (value) => `#link/1/${deflateSync(JSON.stringify(value)).toString("base64url")}`;
const follow = (page, hash) => page.evaluate((wanted) => location.assign(wanted), hash);

async function zipped(page) {
  const { bytes } = await downloaded(page, () => choose(page, "Project", "Save as a zip"));
  const entries = Object.entries(unzipSync(bytes)).map(([path, contents]) => [path, strFromU8(contents)]);
  const { "ramrod-project.json": details, ...files } = Object.fromEntries(entries);
  return { ...JSON.parse(details), files };
}

/** Makes the database refuse writes as a full one does, or take them again. */
function setFull(page, isFull) {
  return page.evaluate((refuses) => {
    window.realPut ??= IDBObjectStore.prototype.put;
    const refuse = () => {
      throw new DOMException("full", "QuotaExceededError");
    };
    IDBObjectStore.prototype.put = refuses ? refuse : window.realPut;
  }, isFull);
}

workshopTest("typing survives a reload, full storage and a crash", {}, async (page) => {
  await openGame(page, "Weehawken");
  await replaceText(page, "two armed", "two stout");
  await page.reload();
  await holds(page, /two stout/);
  await setFull(page, true);
  await replaceText(page, "two stout", "two lean");
  await see(page, "storage is full");
  page.once("dialog", (warning) => warning.accept());
  await page.reload();
  await holds(page, /two lean/);
  await replaceText(page, "two lean", "two bold");
  await saved(page);
  const address = page.url();
  const session = await page.context().newCDPSession(page);
  await Promise.race([page.waitForEvent("crash"), session.send("Page.crash").catch(() => {})]);
  const next = await page.context().newPage();
  await next.goto(address);
  await holds(next, /two bold/);
});

workshopTest("two tabs follow each other, and a clash keeps both", { hosted: true }, async (page) => {
  await openGame(page, "Weehawken");
  await saved(page);
  const other = await page.context().newPage();
  await other.goto(page.url());
  await replaceText(other, "two armed", "two stout");
  await holds(page, /two stout/);
  await setFull(page, true);
  await replaceText(page, "New Jersey", "New York");
  await see(page, "storage is full");
  await replaceText(other, "11 July", "12 July");
  await see(page, "Both are kept");
  await setFull(page, false);
  await replaceText(page, "1804", "1805");
  await saved(page);
  await page.reload();
  await holds(page, /New York, 11 July 1805/);
  await holds(other, /New Jersey, 12 July 1804/);
});

workshopTest("the stored form, the zip and the link of format 1 open whole", { hosted: true }, async (page) => {
  const { id, changed, writer, ...whole } = STORED;
  await page.evaluate(async (stored) => {
    const opening = indexedDB.open("ramrod");
    await new Promise((opened) => opening.addEventListener("success", opened));
    const transaction = opening.result.transaction("projects", "readwrite");
    transaction.objectStore("projects").put(stored);
    transaction.objectStore("projects").put({ id: "later", format: 2 });
    await new Promise((done) => transaction.addEventListener("complete", done));
  }, STORED);
  await page.reload();
  await see(page, "1 project that a newer Ramrod made");
  await page.getByRole("link", { name: "The Mill" }).click();
  assert.deepEqual(await zipped(page), whole);
  await replaceText(page, "must hold", "is mine");
  await dropFiles(page, { "mill.zip": fixture("project-1.zip") });
  await holds(page, /must hold/);
  assert.deepEqual(await zipped(page), whole);
  await follow(page, `#write?project=${id}`);
  await holds(page, /is mine/);
  await choose(page, "Project", "Share as a link");
  const link = await page.getByLabel("The link").inputValue();
  await page.keyboard.press("Escape");
  await follow(page, String(fixture("link-1.txt")).trim());
  await holds(page, /must hold/);
  assert.deepEqual(await zipped(page), { ...whole, versions: [], kept: {} });
  await follow(page, link);
  await holds(page, /is mine/);
});

workshopTest("files open however they were saved, and replace nothing", {}, async (page) => {
  const [rules, roster] = [STORED.files["mill.rules"].replace("lists/", ""), STORED.files["lists/blue.csv"]];
  await openFiles(page, {
    "mill.rules": Buffer.from(`\ufeff${rules}`, "utf16le"),
    "blue.csv": Buffer.from(roster.replaceAll("\n", "\r\n"), "latin1"),
  });
  assert.equal(await textInEditor(page), rules);
  await page.getByRole("tab", { name: "blue.csv" }).click();
  const { name, bytes } = await downloaded(page, () => choose(page, "Files", "Save this file"));
  assert.deepEqual([name, String(bytes)], ["blue.csv", `\ufeff${roster}`]);
  await dropFiles(page, { "blue.csv": "Name\n" });
  await button(page, "Keep both").click();
  assert.deepEqual((await zipped(page)).files, { "mill.rules": rules, "blue.csv": roster, "blue-2.csv": "Name\n" });
});

workshopTest("bad links, zips and files are refused in plain words", {}, async (page) => {
  const refused = async (act, words) => {
    await act();
    await page.getByRole("alert").filter({ hasText: words }).getByRole("button").click();
  };
  const sound = {
    name: "<img src=x onerror=alert(1)>",
    files: { "a.rules": "rules A" },
    main: "a.rules",
    variants: [],
    settings: {},
  };
  await refused(() => follow(page, linkOf(sound).slice(0, -9)), "cut short");
  await refused(() => follow(page, "#link/2/abc"), "newer Ramrod");
  await refused(() => follow(page, linkOf({ ...sound, files: { "../a.rules": "" } })), "damaged");
  await refused(() => follow(page, linkOf({ ...sound, name: " ".repeat(20e6) })), "more than 4 MB");
  const misstated = Buffer.from(zipSync({ "a.rules": randomBytes(1e5) }));
  const sizeInIndex = misstated.lastIndexOf("PK\x01\x02") + 24;
  for (const [size, words] of [
    [10, "damaged"],
    [8e7, "more than 64 MB"],
  ]) {
    misstated.writeUInt32LE(size, sizeInIndex);
    await refused(() => dropFiles(page, { "a.zip": misstated }), words);
  }
  const altered = Buffer.from(zipSync({ "a.rules": Buffer.from("rules A") }, { level: 0 }));
  altered.write("B", altered.indexOf("rules A") + 6);
  await refused(() => dropFiles(page, { "a.zip": altered }), "damaged");
  await refused(() => dropFiles(page, { "a.zip": "not one" }), "not a zip");
  await refused(() => dropFiles(page, { "a.rules": "{\\rtf1 rules A}" }), "rich text");
  await refused(() => dropFiles(page, { "a.docx": "" }), "Ramrod opens .rules");
  await follow(page, linkOf(sound));
  await editor(page).waitFor();
  assert.equal(await page.locator(".project-name").textContent(), sound.name);
});
