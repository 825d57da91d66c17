import { Download, FilePlus, Files, FolderOpen, Library, Lock, Pencil, Star, Trash2 } from "lucide-preact";
import type { JSX } from "preact";
import {
  download,
  fileName,
  files,
  headingOf,
  isRules,
  isShipped,
  isTaken,
  keepVersion,
  mainPath,
  openPath,
  removeFile,
  renameFile,
  setMain,
  shippedFiles,
  textOf,
  writeFile,
} from "../frame";
import { chooseFiles } from "../keep/opening";
import { bytesToSave } from "../keep/zip";
import { isProjectPath, isRoster } from "../project/paths";
import { startFile } from "../start/NewDialog";
import { askText, confirmLoss, Dialog, Menu, showDialog, Tabs } from "../ui";

const withEnding = (name: string, ending: string): string => (isRules(name) || isRoster(name) ? name : name + ending);

function faultInPath(path: string): string | null {
  if (!isProjectPath(path)) return 'A name cannot start with a dot, or hold any of \\ : * ? " < > |';
  return isTaken(files.value, path) ? "There is already a file with that name." : null;
}

async function addEmptyFile(): Promise<void> {
  const faultIn = (name: string): string | null => faultInPath(withEnding(name, ".rules"));
  const name = await askText({
    title: "Add an empty file",
    label: "Name",
    hint: "End it with .csv for a list of units.",
    action: "Add",
    faultIn,
  });
  if (name === undefined) return;
  writeFile(withEnding(name, ".rules"), "");
  openPath.value = withEnding(name, ".rules");
}

async function rename(path: string): Promise<void> {
  const ending = path.slice(path.lastIndexOf("."));
  const faultIn = (name: string): string | null => {
    const wanted = withEnding(name, ending);
    if (isRules(wanted) !== isRules(path)) return `Keep the ending ${ending}.`;
    return wanted.toLowerCase() === path.toLowerCase() ? null : faultInPath(wanted);
  };
  const hint = "Any other file that names this one will need the new name too.";
  const name = await askText({ title: "Rename the file", label: "Name", value: path, hint, action: "Rename", faultIn });
  if (name !== undefined) renameFile(path, withEnding(name, ending));
}

async function remove(path: string): Promise<void> {
  if (!(await confirmLoss(`Remove ${path}?`, "The project as it stands is first kept as a version.", "Remove"))) return;
  keepVersion(`Before removing ${path}`);
  removeFile(path);
}

function chooseShipped(): void {
  showDialog((close) => {
    const show = (path: string): void => {
      openPath.value = path;
      close();
    };
    return (
      <Dialog title="The files that come with Ramrod" onClose={() => close()}>
        <ul class="choices">
          {Object.entries(shippedFiles.value)
            .filter(([path]) => isRules(path))
            .map(([path, text]) => (
              <li key={path}>
                <button type="button" onClick={() => show(path)}>
                  {path.split("/").slice(3).join("/")} <span class="faint">{headingOf(text)?.title}</span>
                </button>
              </li>
            ))}
        </ul>
      </Dialog>
    );
  });
}

export function FileTabs(): JSX.Element {
  const path = openPath.value;
  const text = textOf(path) ?? "";
  const paths = [...new Set([mainPath.value, ...Object.keys(files.value), path])];
  const iconOf = (tab: string) =>
    isShipped(tab) ? Lock : tab === mainPath.value && paths.length > 1 ? Star : undefined;
  const tabs = paths.map((id) => ({ id, title: isShipped(id) ? fileName(id) : id, icon: iconOf(id) }));
  const isOwn = !isShipped(path);
  const isOnlyRules = isRules(path) && paths.filter(isRules).length === 1;
  const items = [
    { title: "Add a variant (house rules)", icon: FilePlus, run: () => startFile("variant", { joinsProject: true }) },
    { title: "Add a scenario", icon: FilePlus, run: () => startFile("scenario", { joinsProject: true }) },
    { title: "Add an empty file", icon: FilePlus, run: addEmptyFile },
    { title: "Open a file from this device", icon: FolderOpen, run: () => chooseFiles("this project") },
    { title: "Read the rules that come with Ramrod", icon: Library, run: chooseShipped },
    path !== mainPath.value &&
      headingOf(text) !== null && { title: "Make this the main file", icon: Star, run: () => setMain(path) },
    {
      title: "Save this file to the device",
      icon: Download,
      run: () => download(fileName(path), bytesToSave(path, text)),
    },
    isOwn && { title: "Rename this file", icon: Pencil, run: () => rename(path) },
    isOwn && !isOnlyRules && { title: "Remove this file", icon: Trash2, run: () => remove(path) },
  ];
  const show = (id: string): void => {
    openPath.value = id;
  };
  return (
    <>
      <Tabs label="Files" tabs={tabs} value={path} onChange={show} />
      <Menu icon={Files} items={items}>
        Files
      </Menu>
    </>
  );
}
