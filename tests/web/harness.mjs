// Drives the built workshop in Debian's Chromium. A file of tests shares one browser, and each test has its own storage.
import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { createRequire } from "node:module";
import { basename, dirname, extname, join } from "node:path";
import { after, test } from "node:test";
import { fileURLToPath, pathToFileURL } from "node:url";

export const ROOT = fileURLToPath(new URL("../..", import.meta.url));
export const RAMROD = process.env.RAMROD ?? join(ROOT, "build/ramrod");
export const PAGE = process.env.WORKSHOP ?? join(ROOT, "build/web/index.html");
/** Loads one of the workshop's own packages. */
export const library = createRequire(join(ROOT, "compiler/web/package.json"));

export const DESKTOP = { viewport: { width: 1360, height: 850 } };
export const PHONE = { viewport: { width: 375, height: 720 }, hasTouch: true, isMobile: true };

const PATIENCE = Number(process.env.PATIENCE ?? 30_000);
const TYPES = { ".html": "text/html", ".js": "text/javascript", ".json": "application/json", ".png": "image/png" };

let browser;
after(async () => (await browser)?.close());

/** A static host on loopback, for the page and the files beside it. */
async function startHost() {
  const server = createServer(async (request, response) => {
    const name = request.url.endsWith("/") ? "index.html" : basename(request.url);
    const bytes = await readFile(join(dirname(PAGE), name)).catch(() => null);
    response.writeHead(bytes ? 200 : 404, { "Content-Type": TYPES[extname(name)] ?? "text/plain" }).end(bytes);
  });
  await new Promise((listening) => server.listen(0, "127.0.0.1", listening));
  const stop = () => {
    server.close();
    server.closeAllConnections();
  };
  return { address: `http://127.0.0.1:${server.address().port}/club/`, stop };
}

/**
 * A test that begins at the Start screen. It fails on any uncaught error, breach of the page's policy, or request
 * for anything but the page's own files. The options are `hosted`, `prepare(context)`, and those of a context.
 */
export function workshopTest(name, { hosted = false, prepare, ...options }, work) {
  test(name, async () => {
    browser ??= library("playwright-core").chromium.launch({
      executablePath: process.env.CHROMIUM ?? "/usr/bin/chromium",
    });
    const context = await (await browser).newContext({ ...DESKTOP, ...options });
    const host = hosted ? await startHost() : null;
    const address = host?.address ?? pathToFileURL(PAGE).href;
    const faults = [];
    context.setDefaultTimeout(PATIENCE);
    context.on("weberror", (thrown) => faults.push(thrown.error().stack || String(thrown.error())));
    context.on("console", (said) => /Content Security Policy/.test(said.text()) && faults.push(said.text()));
    context.on("request", (request) => {
      if (/^https?:/.test(request.url()) && !request.url().startsWith(address)) faults.push(request.url());
    });
    try {
      await prepare?.(context);
      const page = await context.newPage();
      await page.goto(address);
      await work(page, { address, stopHost: host?.stop });
    } finally {
      await context.close();
      host?.stop();
      assert.deepEqual(faults, []);
    }
  });
}

export const button = (page, name) => page.getByRole("button", { name, exact: typeof name === "string" });
export const editor = (page) => page.getByRole("textbox", { name: /^The text of/ });
export const see = (page, text) => page.getByText(text).first().waitFor();
export const goToScreen = (page, name) =>
  page.getByRole("navigation", { name: "Screens" }).getByRole("link", { name, exact: true }).click();
export const saved = (page) => page.locator(".save-status[data-state=saved]").waitFor();

export async function choose(page, menu, item) {
  await button(page, menu).click();
  await page.getByRole("menuitem", { name: item }).click();
}

/** Opens a game of the gallery, such as "Weehawken". */
export async function openGame(page, title) {
  await button(page, title).click();
  await editor(page).waitFor();
}

/** Drops files, given as text or bytes by their names. On the Start screen they make a new project. */
export async function dropFiles(page, files) {
  const encoded = Object.entries(files).map(([name, contents]) => [name, Buffer.from(contents).toString("base64")]);
  await page.evaluate((all) => {
    const dataTransfer = new DataTransfer();
    for (const [name, letters] of all)
      dataTransfer.items.add(new File([Uint8Array.from(atob(letters), (letter) => letter.charCodeAt(0))], name));
    document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));
  }, encoded);
}

export async function openFiles(page, files) {
  await dropFiles(page, files);
  await editor(page).waitFor();
}

/** The whole of the open file, of which the editor draws only a part. */
export const textInEditor = (page) => editor(page).evaluate((content) => content.cmTile.view.state.doc.toString());

/** Selects the first place where the open file has this text, ready to type over it. */
export async function select(page, text) {
  const anchor = (await textInEditor(page)).indexOf(text);
  assert.notEqual(anchor, -1, `the text has no "${text}"`);
  const selection = { anchor, head: anchor + text.length };
  await editor(page).evaluate(({ cmTile: { view } }, range) => {
    view.dispatch({ selection: range, scrollIntoView: true });
    view.focus();
  }, selection);
}

export async function replaceText(page, text, replacement) {
  await select(page, text);
  await page.keyboard.insertText(replacement);
}

/** Tries the check until it passes. */
export async function eventually(check) {
  const deadline = Date.now() + PATIENCE;
  for (;;) {
    try {
      return await check();
    } catch (error) {
      if (Date.now() > deadline) throw error;
      await new Promise((wake) => setTimeout(wake, 40));
    }
  }
}

export async function downloaded(page, act) {
  const [download] = await Promise.all([page.waitForEvent("download"), act()]);
  return { name: download.suggestedFilename(), bytes: await readFile(await download.path()) };
}
