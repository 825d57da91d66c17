import { BookmarkPlus, Ellipsis, History, Pencil, Trash2 } from "lucide-preact";
import type { JSX } from "preact";
import { keepVersion, type NamedVersion, removeVersion, renameVersion, restoreVersion, versions } from "../frame";
import { askText, Button, confirmLoss, Menu, tell } from "../ui";

const isTaken = (name: string): boolean => versions.value.some((version) => version.name === name);
const faultIn = (name: string): string | null => (isTaken(name) ? "Another version has that name." : null);

async function keep(): Promise<void> {
  let number = versions.value.length + 1;
  while (isTaken(`Version ${number}`)) number++;
  const name = await askText({
    title: "Keep this version",
    label: "Name",
    hint: "It holds every file, with the variants and settings, as they are now.",
    value: `Version ${number}`,
    action: "Keep",
    faultIn,
  });
  if (name !== undefined) keepVersion(name);
}

async function rename({ id, name: value }: NamedVersion): Promise<void> {
  const check = (name: string): string | null => (name === value ? null : faultIn(name));
  const name = await askText({ title: "Rename the version", label: "Name", value, action: "Rename", faultIn: check });
  if (name !== undefined) renameVersion(id, name);
}

async function remove({ id, name }: NamedVersion): Promise<void> {
  if (await confirmLoss(`Delete “${name}”?`, "You will not be able to go back to it.", "Delete")) removeVersion(id);
}

function restore(version: NamedVersion): void {
  restoreVersion(version);
  tell(`You are back at “${version.name}”. What you had is among the kept versions.`, "good");
}

function KeptVersion({ version }: { version: NamedVersion }): JSX.Element {
  const items = [
    { title: "Go back to this version", icon: History, run: () => restore(version) },
    { title: "Rename", icon: Pencil, run: () => rename(version) },
    { title: "Delete", icon: Trash2, run: () => remove(version) },
  ];
  return (
    <li>
      <div>
        <b>{version.name}</b>
        <small class="faint">
          {new Date(version.made).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" })}
        </small>
      </div>
      <Menu icon={Ellipsis} label={`More for ${version.name}`} items={items} />
    </li>
  );
}

export function Versions(): JSX.Element {
  return (
    <section class="card stack" aria-labelledby="kept-versions">
      <h2 id="kept-versions">Kept versions</h2>
      {versions.value.length === 0 ? (
        <p class="faint">Keep one before you change things, or whenever you hand the rules to your club.</p>
      ) : (
        <ul class="compare-versions">
          {[...versions.value].reverse().map((version) => (
            <KeptVersion key={version.id} version={version} />
          ))}
        </ul>
      )}
      <Button kind="primary" icon={BookmarkPlus} onClick={keep}>
        Keep this version
      </Button>
    </section>
  );
}
