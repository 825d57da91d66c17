import { Trash2 } from "lucide-preact";
import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import { addressOf, type Project } from "../frame";
import { ForgettingNote } from "../keep/ProjectMenu";
import { deleteProject, listChanges, listProjects } from "../keep/saving";
import { Button, confirmLoss, counted, Notice } from "../ui";

const WHEN = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });

async function askToDelete({ id, name }: Project): Promise<void> {
  const text = "Its files, versions and games will be gone from this browser for good.";
  if (await confirmLoss(`Delete ${name}?`, text, "Delete")) await deleteProject(id);
}

export function Projects(): JSX.Element | null {
  const [{ projects, unreadable }, setList] = useState<Awaited<ReturnType<typeof listProjects>>>({
    projects: [],
    unreadable: 0,
  });
  useEffect(() => void listProjects().then(setList), [listChanges.value]);
  const own = projects.filter((project) => project.changed > 0);
  if (own.length === 0 && unreadable === 0) return null;
  return (
    <section class="stack" aria-labelledby="your-projects">
      <h2 id="your-projects">Your projects</h2>
      <ul class="projects">
        {own.map((project) => (
          <li key={project.id} class="card">
            <div>
              <a href={addressOf("write", project.id)}>{project.name}</a>
              <p class="faint">
                {counted(Object.keys(project.files).length, "file")} · {WHEN.format(project.changed)}
              </p>
            </div>
            <Button kind="quiet" icon={Trash2} label={`Delete ${project.name}`} onClick={() => askToDelete(project)} />
          </li>
        ))}
      </ul>
      {unreadable > 0 && (
        <Notice tone="warning">
          Not shown: {counted(unreadable, "project")} that a newer Ramrod made, or that came to harm. Nothing has been
          deleted.
        </Notice>
      )}
      <ForgettingNote />
    </section>
  );
}
