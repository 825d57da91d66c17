// The machine's own files.
import * as fs from "node:fs";
import { dirname, join } from "node:path";
import type { Disk, DiskWriter } from "../system/disk";

function replace(path: string, bytes: Uint8Array): void {
  const old = fs.statSync(path, { throwIfNoEntry: false });
  if (old?.isFile() === false) {
    fs.writeFileSync(path, bytes);
    return;
  }
  if (old) fs.accessSync(path, fs.constants.W_OK);
  const target = old ? fs.realpathSync.native(path) : path;
  const temporary = join(dirname(target), `.ramrod-${process.pid}`);
  try {
    fs.writeFileSync(temporary, bytes, { mode: old?.mode });
    fs.renameSync(temporary, target);
  } finally {
    fs.rmSync(temporary, { force: true });
  }
}

const writer: DiskWriter = {
  checkAccess: (path) => fs.accessSync(path, fs.constants.W_OK),
  replace,
  create: (path, bytes) => fs.writeFileSync(path, bytes, { flag: "wx" }),
  makeFolders: (path) => fs.mkdirSync(path, { recursive: true }),
  remove: (path) => fs.unlinkSync(path),
  open: (path) => fs.openSync(path, fs.constants.O_WRONLY | fs.constants.O_APPEND),
  append: (file, bytes) => fs.writeSync(file, bytes),
  shorten: (file, length) => fs.ftruncateSync(file, length),
  close: (file) => fs.closeSync(file),
};

export function realDisk(programPath: string): Disk {
  return {
    programPath,
    kind: (path) => {
      const status = fs.statSync(path);
      if (status.isFile()) return "plain";
      return status.isDirectory() ? "folder" : "stream";
    },
    realPath: (path) => fs.realpathSync.native(path),
    read: (path) => fs.readFileSync(path ?? 0),
    list: (folder) => fs.readdirSync(folder),
    writer,
  };
}
