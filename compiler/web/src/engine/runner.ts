// One worker, as the page sees it. Every job gets an outcome, whatever becomes of the worker.
import { breakdown, emptyResult, failure } from "./failures";
import type { Progress, Result } from "./results";
import type { EngineParts } from "./unpack";
import type { Job, News, Outcome, Start } from "./worker/messages";

/** Long work reports its progress many times a second. */
const MOST_SILENT_SECONDS = 30;

interface Running {
  onProgress?: (progress: Progress) => void;
  resolve: (outcome: Outcome) => void;
  silentSeconds: number;
  watchdog: ReturnType<typeof setInterval>;
}

export class Runner {
  private readonly worker: Promise<Worker | null>;
  private running: Running | null = null;
  private ending: Result | null = null;

  constructor(parts: Promise<EngineParts>) {
    this.worker = parts
      .then((ready) => this.start(ready))
      .catch((error) => {
        this.end(failure("Ramrod cannot run in this browser", `try a newer one; this one said: ${String(error)}`));
        return null;
      });
  }

  get hasEnded(): boolean {
    return this.ending !== null;
  }

  /** One at a time. */
  run(job: Job, onProgress?: (progress: Progress) => void): Promise<Outcome> {
    if (this.ending) return Promise.resolve({ result: this.ending, condition: "broken" });
    return new Promise((resolve) => {
      // Ticks are counted, not the clock read, so that a device that sleeps does not seem to hang.
      const watchdog = setInterval(() => this.tick(), 1000);
      this.running = { onProgress, resolve, silentSeconds: 0, watchdog };
      this.worker.then((worker) => worker?.postMessage(job)).catch((error) => this.end(breakdown(error)));
    });
  }

  /** The job in hand gets this result. */
  end(result = emptyResult("cancelled")): void {
    this.ending ??= result;
    void this.worker.then((worker) => worker?.terminate());
    this.finish({ result, condition: "broken" });
  }

  private start({ workerUrl, module, shipped }: EngineParts): Worker {
    const worker = new Worker(workerUrl);
    worker.onmessage = ({ data }: MessageEvent<News>) => this.hear(data);
    worker.onerror = (event) => {
      event.preventDefault();
      this.end(breakdown(event.message ?? "a worker would not start"));
    };
    worker.postMessage({ module, shipped } satisfies Start);
    return worker;
  }

  private hear(news: News): void {
    if (this.running === null) return;
    this.running.silentSeconds = 0;
    if ("progress" in news) this.running.onProgress?.(news.progress);
    else if (news.outcome.condition === "broken") this.end(news.outcome.result);
    else this.finish(news.outcome);
  }

  private tick(): void {
    if (this.running && ++this.running.silentSeconds >= MOST_SILENT_SECONDS)
      this.end(
        failure(
          `this made no progress for ${MOST_SILENT_SECONDS} seconds, so it was stopped`,
          "nothing is lost; try something smaller",
        ),
      );
  }

  private finish(outcome: Outcome): void {
    const running = this.running;
    this.running = null;
    clearInterval(running?.watchdog);
    running?.resolve(outcome);
  }
}
