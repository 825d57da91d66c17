// Brings projects and files in. What comes from outside is always added, never put in the place of anything unasked.
import { batch } from "@preact/signals";
import { strFromU8 } from "fflate";
import { matchColumns } from "../columns/matching";
import { engine } from "../frame/engine";
import { goTo } from "../frame/route";
import { headingOf, likelyMain } from "../project/heading";
import { freePath, isProjectPath, isRoster, isRules, withoutEnding } from "../project/paths";
import { contentsOf, isSame, newProject, type Project, Refusal, type Texts } from "../project/project";
import { files, keepVersion, openPath, showProject, writeFile } from "../project/store";
import { Button, Dialog, showDialog, tell } from "../ui";
import { checkFileCount, checkFormat, contentsIn, historyIn, jsonIn, MEGABYTE, textIn } from "./form";
import { listProjects, openProject } from "./saving";
import { DETAILS, filesInZip, MOST_ZIP_MEGABYTES } from "./zip";

const MOST_FILE_MEGABYTES = 4;

/** Runs the work, and if it is refused says why. */
export async function orSay(failure: string, work: () => unknown): Promise<boolean> {
  try {
    await work();
    return true;
  } catch (error) {
    if (!(error instanceof Refusal || error instanceof DOMException)) throw error;
    tell(`${failure} ${error.message}`, "error");
    return false;
  }
}

/** Shows a new project, or the one that is already kept with just the same in it. */
export async function begin(fresh: Project, { replaces = false } = {}): Promise<void> {
  const gist = (one: Project): unknown => [one.name, contentsOf(one), one.versions, one.kept, one.changed === 0];
  const twin = (await listProjects()).projects.find(
    (other) => other.name === fresh.name && isSame(gist(other), gist(fresh)),
  );
  if (twin === undefined) showProject(fresh);
  else await openProject(twin.id);
  goTo("write", { replaces });
}

function checkFile(path: string, size: number): void {
  if (!isRules(path) && !isRoster(path))
    throw new Refusal("Ramrod opens .rules files, .csv files and a project's .zip.");
  if (!isProjectPath(path)) throw new Refusal(`“${path}” is not a name that every computer allows. Rename the file.`);
  if (size > MOST_FILE_MEGABYTES * MEGABYTE) throw new Refusal(`“${path}” is larger than ${MOST_FILE_MEGABYTES} MB.`);
}

async function decoded(path: string, bytes: Uint8Array): Promise<string> {
  checkFile(path, bytes.length);
  const { answers, messages } = await engine.run("read", { path }, { files: { [path]: bytes } });
  const said = messages.flatMap((message) => [message.text, ...message.remarks.map((remark) => remark.text)]);
  if (answers.text === undefined) throw new Refusal(`In ${path}, ${said.join("; ")}.`);
  return answers.text;
}

function projectOfFiles(texts: Texts, name: string): Project {
  const main = likelyMain(texts);
  if (main === undefined)
    throw new Refusal("A project needs a .rules file. Open or start one, and then add your lists to it.");
  return newProject(headingOf(texts[main] ?? "")?.title || name, { files: texts, main });
}

async function openZip(file: File): Promise<void> {
  if (file.size > MOST_ZIP_MEGABYTES * MEGABYTE) throw new Refusal(`It is larger than ${MOST_ZIP_MEGABYTES} MB.`);
  const entries = new Map(filesInZip(new Uint8Array(await file.arrayBuffer())));
  const details = entries.get(DETAILS);
  const texts: Record<string, string> = {};
  for (const [path, bytes] of entries) if (!path.endsWith(DETAILS)) texts[path] = await decoded(path, bytes);
  if (details === undefined) return begin(projectOfFiles(texts, withoutEnding(file.name)));
  const fields = jsonIn(strFromU8(details));
  checkFormat(fields.format);
  return begin(newProject(textIn(fields.name), { ...contentsIn({ ...fields, files: texts }), ...historyIn(fields) }));
}

async function addFile(path: string, text: string): Promise<void> {
  const old = files.value[path];
  let place = old === text ? path : freePath(files.value, path);
  if (old !== undefined && old !== text) {
    const answer = await showDialog<"both" | "replace">((close) => (
      <Dialog
        title={`There is already a ${path}`}
        onClose={() => close()}
        action={{ title: "Keep both", run: () => close("both") }}
      >
        <p>
          The new one can go beside it as {place}. If you replace it, the project as it stands is first kept as a
          version.
        </p>
        <Button onClick={() => close("replace")}>Replace it</Button>
      </Dialog>
    ));
    if (answer === undefined) return;
    if (answer === "replace") {
      keepVersion(`Before replacing ${path}`);
      place = path;
    }
  }
  batch(() => {
    writeFile(place, text);
    openPath.value = place;
  });
  goTo("write");
  if (isRoster(place)) await matchColumns(place);
}

/** A zip is a project. Other files join the open project, or together make a new one. */
export async function openFiles(chosen: readonly File[], into: "this project" | "a new project"): Promise<void> {
  if (!(await orSay("Those files were not opened.", () => checkFileCount(chosen.length)))) return;
  const texts: Record<string, string> = {};
  for (const file of chosen) {
    await orSay(`${file.name} was not opened.`, async () => {
      if (/\.zip$/i.test(file.name)) return openZip(file);
      checkFile(file.name, file.size);
      texts[freePath(texts, file.name)] = await decoded(file.name, new Uint8Array(await file.arrayBuffer()));
    });
  }
  const [first] = Object.keys(texts);
  if (first === undefined) return;
  if (into === "this project") for (const [path, text] of Object.entries(texts)) await addFile(path, text);
  else await orSay(`${first} was not opened.`, () => begin(projectOfFiles(texts, withoutEnding(first))));
}

/** It names no endings, since a phone would then grey out the .rules files that it does not know. */
export function chooseFiles(into: Parameters<typeof openFiles>[1]): void {
  const input = Object.assign(document.createElement("input"), { type: "file", multiple: true });
  input.onchange = () => openFiles([...(input.files ?? [])], into);
  input.click();
}
