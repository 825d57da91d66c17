// A disk in memory: the shipped files, and the project of the job in hand.
import { PROJECT_FOLDER, SHIPPED_FOLDER } from "../engine";
import type { Files } from "../requests";
import { type Disk, type FileKind, failWith } from "../system/disk";
import { bytesOf } from "../system/memory";

function absolute(path: string): string {
  const steps: string[] = [];
  for (const step of (path.startsWith("/") ? path : `${PROJECT_FOLDER}/${path}`).split("/")) {
    if (step === "..") steps.pop();
    else if (step !== "" && step !== ".") steps.push(step);
  }
  return `/${steps.join("/")}`;
}

export class ProjectDisk implements Disk {
  readonly programPath = `${SHIPPED_FOLDER}/ramrod`;
  private readonly files = new Map<string, string | Uint8Array>();

  constructor(private readonly shipped: Files) {}

  setProject(project: Files): void {
    this.files.clear();
    for (const [path, content] of Object.entries({ ...this.shipped, ...project }))
      this.files.set(absolute(path), content);
  }

  /** Keeps bytes outside the project until it is next set, and gives their path. */
  putAside(content: string | Uint8Array): string {
    const path = `/aside/${this.files.size}`;
    this.files.set(path, content);
    return path;
  }

  kind(path: string): FileKind {
    const real = absolute(path);
    if (this.files.has(real)) return "plain";
    return real === PROJECT_FOLDER || this.list(real).length > 0 ? "folder" : failWith("ENOENT");
  }

  realPath(path: string): string {
    this.kind(path);
    return absolute(path);
  }

  read(path: string | null): Uint8Array {
    const content = this.files.get(path === null ? failWith("ENOENT") : this.realPath(path));
    return bytesOf(content ?? failWith("EISDIR"));
  }

  list(folder: string): string[] {
    const start = absolute(folder).replace(/\/?$/, "/");
    const within = [...this.files.keys()].filter((path) => path.startsWith(start));
    return [...new Set(within.map((path) => path.slice(start.length).replace(/\/.*/s, "")))];
  }
}
