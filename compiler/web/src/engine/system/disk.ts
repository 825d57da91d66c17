// The files that the engine sees, for compiler/web/engine/system/files.c.
import type { EngineMemory } from "./memory";

export type FileKind = "plain" | "folder" | "stream";

/** Each fails by throwing an error whose `code` is as in node, such as "ENOENT". */
export interface Disk {
  /** The shipped rules are in `rules` beside it. */
  readonly programPath: string;
  kind(path: string): FileKind;
  realPath(path: string): string;
  /** With no path, standard input. */
  read(path: string | null): Uint8Array;
  list(folder: string): string[];
  /** A disk without this can only be read. */
  readonly writer?: DiskWriter;
}

export interface DiskWriter {
  checkAccess(path: string): void;
  replace(path: string, bytes: Uint8Array): void;
  create(path: string, bytes: Uint8Array): void;
  makeFolders(path: string): void;
  remove(path: string): void;
  open(path: string): number;
  append(file: number, bytes: Uint8Array): number;
  shorten(file: number, length: number): void;
  close(file: number): void;
}

const KINDS: Record<FileKind, number> = { plain: 1, folder: 2, stream: 3 };
const ERRNO = {
  EACCES: 2,
  EEXIST: 20,
  EFBIG: 22,
  EIO: 29,
  EISDIR: 31,
  ELOOP: 32,
  ENAMETOOLONG: 37,
  ENOENT: 44,
  ENOSPC: 51,
  ENOTDIR: 54,
  EROFS: 69,
};

export function failWith(code: keyof typeof ERRNO): never {
  throw { code };
}

/** Gives the work's number, or 0 if it has none, or minus errno. */
function attempt(work: () => unknown): number {
  try {
    const answer = work();
    return typeof answer === "number" ? answer : 0;
  } catch (error) {
    const { code } = error as { code?: keyof typeof ERRNO };
    if (code === undefined) throw error;
    return -(ERRNO[code] ?? ERRNO.EIO);
  }
}

export function diskImports(disk: Disk, memory: EngineMemory): WebAssembly.ModuleImports {
  const writer = (): DiskWriter => disk.writer ?? failWith("EROFS");
  return {
    fileKind: (path: number) => attempt(() => KINDS[disk.kind(memory.text(path))]),
    realPath: (path: number) => attempt(() => memory.hold(disk.realPath(memory.text(path)))),
    programPath: () => memory.hold(disk.programPath),
    readFile: (path: number, limit: number) =>
      attempt(() => {
        const bytes = disk.read(path === 0 ? null : memory.text(path));
        return bytes.length <= limit >>> 0 ? memory.hold(bytes) : failWith("EFBIG");
      }),
    listFolder: (path: number) => attempt(() => memory.hold(`${disk.list(memory.text(path)).join("\0")}\0`)),
    mayWrite: (path: number) => attempt(() => writer().checkAccess(memory.text(path))),
    replaceFile: (path: number, bytes: number, length: number) =>
      attempt(() => writer().replace(memory.text(path), memory.bytes(bytes, length))),
    createFile: (path: number, bytes: number, length: number) =>
      attempt(() => writer().create(memory.text(path), memory.bytes(bytes, length))),
    makeFolders: (path: number) => attempt(() => writer().makeFolders(memory.text(path))),
    remove: (path: number) => attempt(() => writer().remove(memory.text(path))),
    open: (path: number) => attempt(() => writer().open(memory.text(path))),
    append: (file: number, bytes: number, length: number) =>
      attempt(() => writer().append(file, memory.bytes(bytes, length))),
    shorten: (file: number, length: number) => attempt(() => writer().shorten(file, length)),
    close: (file: number) => attempt(() => writer().close(file)),
  };
}
