// Runs jobs through compiler/web/engine/bridge.
import { breakdown, emptyResult, failure } from "../failures";
import type { Files, Format } from "../requests";
import { ACTIVITIES, PLAY_STATES, type Progress, type Result, STATUSES } from "../results";
import { decode } from "../system/encodings";
import { instantiate, type SystemExports } from "../system/instance";
import { bytesOf, type EngineMemory } from "../system/memory";
import type { Call, Job, Outcome, Start } from "./messages";
import { ProjectDisk } from "./project-disk";

interface BridgeExports extends SystemExports {
  _initialize(): void;
  call(length: number): number;
  tellLanguageServer(length: number): number;
  playState(): number;
}

const MILLISECONDS_BETWEEN_REPORTS = 100;
/** WebAssembly never gives memory back. */
const MOST_BYTES_TO_KEEP = 256 << 20;
const NO_MEMORY = failure("out of memory", "close other tabs, or try something smaller", "out of memory");

function textOf(bytes: Uint8Array, encoding = "windows-1252"): string {
  try {
    return new TextDecoder("utf-8", { fatal: true }).decode(bytes);
  } catch {
    return decode(encoding, bytes).text;
  }
}

export class Bridge {
  private readonly disk: ProjectDisk;
  private readonly exports: BridgeExports;
  private readonly memory: EngineMemory;
  private result = emptyResult("done");
  private replies: string[] = [];
  private encoding: string | undefined;
  private lastReport = { activity: -1, time: 0 };

  constructor(
    start: Start,
    private readonly onProgress: (progress: Progress) => void,
  ) {
    this.disk = new ProjectDisk(start.shipped);
    const { exports, memory } = instantiate<BridgeExports>(start.module, this.disk, (memory) => ({
      worker: this.imports(memory),
      // The C library has these for its streams, which nothing in a worker uses.
      wasi_snapshot_preview1: new Proxy(
        {},
        {
          get: (_, name) => () => {
            throw new Error(`${String(name)} was called`);
          },
        },
      ),
    }));
    this.exports = exports;
    this.memory = memory;
    exports._initialize();
  }

  run(job: Job): Outcome {
    try {
      this.disk.setProject(job.files ?? {});
      this.lastReport = { activity: -1, time: 0 };
      const outcome = "message" in job ? this.tellServer(job.message) : this.callWithGame(job);
      return this.exports.memory.buffer.byteLength > MOST_BYTES_TO_KEEP
        ? { ...outcome, condition: "bloated" }
        : outcome;
    } catch (error) {
      return { result: breakdown(error), condition: "broken" };
    }
  }

  private tellServer(message: string): Outcome {
    this.replies = [];
    const isDone = this.exports.tellLanguageServer(this.memory.hold(message));
    return { result: isDone ? emptyResult("done") : NO_MEMORY, replies: this.replies };
  }

  private callWithGame(job: Call): Outcome {
    const result = this.call(job);
    if (job.name !== "play_step" && !(job.name === "play" && result.status === "done")) return { result };
    const record = this.call({ name: "play_view", request: { formats: ["text"] } }).answers.text;
    if (record === undefined) return { result: NO_MEMORY, condition: "broken" };
    return { result, game: { state: PLAY_STATES[this.exports.playState()] ?? "failed", record } };
  }

  private call({ name, request, encoding }: Call): Result {
    this.result = emptyResult("done");
    this.encoding = encoding;
    const json = JSON.stringify({ name, request, encoding }, (key, value: unknown) => this.forBridge(key, value));
    return this.exports.call(this.memory.hold(json)) ? this.result : NO_MEMORY;
  }

  private forBridge(key: string, value: unknown): unknown {
    if (key === "overlay" && typeof value === "object" && value !== null)
      return Object.fromEntries(
        Object.entries(value as Files).map(([path, content]) => [path, this.disk.putAside(content)]),
      );
    // Half a character becomes a replacement mark, as it would in a file.
    return typeof value === "string" ? textOf(bytesOf(value)) : value;
  }

  private imports(memory: EngineMemory): WebAssembly.ModuleImports {
    return {
      progress: (activity: number, label: number, done: number, total: number) => {
        const time = performance.now();
        if (activity === this.lastReport.activity && time - this.lastReport.time < MILLISECONDS_BETWEEN_REPORTS) return;
        this.lastReport = { activity, time };
        this.onProgress({
          activity: ACTIVITIES[activity] ?? "reading",
          label: label === 0 ? "" : memory.text(label),
          done,
          total,
        });
      },
      answer: (format: number, text: number) => {
        this.result.answers[memory.text(format) as Format] = memory.text(text);
      },
      file: (path: number, bytes: number, length: number) => {
        this.result.files[memory.text(path)] = textOf(memory.bytes(bytes, length), this.encoding);
      },
      result: (status: number, messages: number, report: number, failedGame: number) => {
        this.result.failedGame = failedGame;
        this.result.status = STATUSES[status] ?? "failed";
        this.result.messages = JSON.parse(memory.text(messages));
        this.result.report = memory.text(report);
      },
      misfit: (key: number) => {
        this.result = failure(
          `"${memory.text(key)}" cannot be what was given`,
          "check that it is of the right kind, and within range",
        );
      },
      languageMessage: (_: number, message: number, length: number) => {
        this.replies.push(memory.text(message, length));
      },
    };
  }
}
