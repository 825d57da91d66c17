import { Check, Copy, Download, FolderOpen, Link, Pencil, Share2, TriangleAlert } from "lucide-preact";
import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import { nameForFile } from "../project/paths";
import { newProject } from "../project/project";
import { project, renameProject } from "../project/store";
import { askText, Button, Dialog, Menu, Notice, showDialog, tell } from "../ui";
import { download } from "./download";
import { linkTo } from "./link";
import { begin, chooseFiles, orSay } from "./opening";
import { saveState } from "./saving";
import { zipOf } from "./zip";

/** Beyond this, some chat and mail programs cut a link short. */
const SAFE_LINK_LENGTH = 4000;

function saveZip(): void {
  if (project.value !== null) download(`${nameForFile(project.value.name)}.zip`, zipOf(project.value));
}

function LinkDialog({ link, close }: { link: string; close: () => void }): JSX.Element {
  const copy = async (): Promise<void> => {
    try {
      await navigator.clipboard.writeText(link);
      close();
      tell("The link is copied.", "good");
    } catch {
      document.querySelector<HTMLTextAreaElement>("dialog textarea")?.select();
    }
  };
  return (
    <Dialog title="Share as a link" onClose={close} action={{ title: "Copy the link", run: copy }}>
      <p>
        The link itself holds your files, variants and settings as they are now. Whoever opens it gets a copy of their
        own. Nothing is uploaded.
      </p>
      <textarea
        class="input"
        aria-label="The link"
        readOnly
        rows={3}
        value={link}
        onFocus={(event) => event.currentTarget.select()}
      />
      {location.protocol === "file:" && (
        <Notice tone="warning">
          Ramrod is open from a file on this computer, so the link works only here. To send the project to someone, save
          it as a zip.
        </Notice>
      )}
      {link.length > SAFE_LINK_LENGTH && (
        <Notice>This is a long link. If a chat or mail program cuts it short, send a zip instead.</Notice>
      )}
    </Dialog>
  );
}

export function ProjectMenu(): JSX.Element | null {
  const current = project.value;
  if (current === null) return null;
  const share = async (): Promise<void> => {
    const link = await linkTo(current);
    showDialog((close) => <LinkDialog link={link} close={() => close()} />);
  };
  const rename = async (): Promise<void> => {
    const name = await askText({ title: "Rename the project", label: "Name", value: current.name, action: "Rename" });
    if (name !== undefined) renameProject(name);
  };
  const items = [
    { title: "Share as a link", icon: Link, run: () => orSay("No link was made.", share) },
    { title: "Save as a zip", icon: Download, run: saveZip },
    { title: "Open a file or a zip", icon: FolderOpen, run: () => chooseFiles("this project") },
    { title: "Rename the project", icon: Pencil, run: rename },
    {
      title: "Make a copy",
      icon: Copy,
      run: () => begin(newProject(`Copy of ${current.name}`, { ...current, changed: Date.now() })),
    },
  ];
  return (
    <Menu icon={Share2} label="Project" items={items}>
      <span class="bar-word">Project</span>
    </Menu>
  );
}

export function ForgettingNote(): JSX.Element {
  const [isPromised, setPromised] = useState(false);
  useEffect(() => void navigator.storage?.persisted?.().then(setPromised), []);
  return (
    <p class="faint">
      Your work is kept in this browser, on this device only. The browser forgets it if you clear its data or close a
      private window
      {isPromised ? "" : ", and may do so when space is short or, in Safari, after a week without a visit"}. Save a zip
      of anything that you would hate to lose.
    </p>
  );
}

function explainSaving(): void {
  showDialog((close) => {
    const run = (): void => {
      saveZip();
      close();
    };
    return (
      <Dialog title="Where your work is kept" onClose={() => close()} action={{ title: "Save as a zip", run }}>
        <p>Every change is saved as you type.</p>
        <ForgettingNote />
      </Dialog>
    );
  });
}

const hasFailed = (): boolean => saveState.value === "full" || saveState.value === "unavailable";

export function SaveStatus(): JSX.Element {
  const words = hasFailed() ? "Not saved" : "Saved in this browser";
  return (
    <Button
      kind="quiet"
      class="save-status"
      data-state={saveState.value}
      icon={hasFailed() ? TriangleAlert : Check}
      label={words}
      onClick={explainSaving}
    >
      <span class="bar-word">{hasFailed() ? "Not saved" : "Saved"}</span>
    </Button>
  );
}

export function SaveFailure(): JSX.Element | null {
  if (!hasFailed()) return null;
  const cause =
    saveState.value === "full" ? "This browser's storage is full" : "This browser is not letting Ramrod store anything";
  return (
    <Notice tone="error">
      <div class="row">
        {cause}, so your latest changes are not saved. They last while this tab stays open.
        {project.value && (
          <Button icon={Download} onClick={saveZip}>
            Save as a zip
          </Button>
        )}
      </div>
    </Notice>
  );
}
