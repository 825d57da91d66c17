// Workers for calls that keep nothing. A cancelled call is answered at once, and its worker has a moment to
// finish before it is ended, so that typing does not cost a worker, with its modules, at every key.
import type { Watching } from "./engine";
import { emptyResult } from "./failures";
import type { Result } from "./results";
import type { Runner } from "./runner";
import type { Call } from "./worker/messages";

const GRACE_MILLISECONDS = 600;
/** With this many cancelled calls of its operation still running, a call waits for one of their workers. */
const MOST_CANCELLED = 2;
const IDLE_MILLISECONDS = 30_000;
const FEWEST_IDLE = 2;

interface Task extends Watching {
  call: Call;
  resolve: (result: Result) => void;
}

export class Pool {
  private waiting: Task[] = [];
  private readonly running = new Set<Task>();
  /** The last is the latest used, and so the likeliest to have the rules compiled. */
  private readonly idle: Runner[];
  private trimming: ReturnType<typeof setTimeout> | undefined;

  constructor(
    private readonly newRunner: () => Runner,
    private readonly mostWorkers: number,
  ) {
    this.idle = [newRunner()];
  }

  run(call: Call, { signal, onProgress }: Watching): Promise<Result> {
    if (signal?.aborted) return Promise.resolve(emptyResult("cancelled"));
    const cancelled = new AbortController();
    return new Promise<Result>((resolve) => {
      signal?.addEventListener("abort", () => resolve(emptyResult("cancelled")), { signal: cancelled.signal });
      this.waiting.push({ call, signal, onProgress, resolve });
      this.dispatch();
    }).finally(() => cancelled.abort());
  }

  private hasRoomFor(task: Task): boolean {
    const cancelled = [...this.running].filter(({ call, signal }) => call.name === task.call.name && signal?.aborted);
    return this.running.size < this.mostWorkers && cancelled.length < MOST_CANCELLED;
  }

  private dispatch(): void {
    const tasks = this.waiting.filter((task) => !task.signal?.aborted);
    this.waiting = [];
    for (const task of tasks) {
      if (this.hasRoomFor(task)) void this.perform(task, this.idle.pop() ?? this.newRunner());
      else this.waiting.push(task);
    }
  }

  private async perform(task: Task, runner: Runner): Promise<void> {
    const { call, signal, onProgress } = task;
    let grace: ReturnType<typeof setTimeout> | undefined;
    const startGrace = (): void => {
      grace = setTimeout(() => runner.end(), GRACE_MILLISECONDS);
    };
    signal?.addEventListener("abort", startGrace);
    this.running.add(task);
    const { result, condition } = await runner.run(call, (progress) => signal?.aborted || onProgress?.(progress));
    this.running.delete(task);
    signal?.removeEventListener("abort", startGrace);
    clearTimeout(grace);

    if (condition === undefined) this.keep(runner);
    else runner.end();
    task.resolve(result);
    this.dispatch();
  }

  private keep(runner: Runner): void {
    this.idle.push(runner);
    clearTimeout(this.trimming);
    this.trimming = setTimeout(() => {
      for (const spare of this.idle.splice(0, this.idle.length - FEWEST_IDLE)) spare.end();
    }, IDLE_MILLISECONDS);
  }
}
