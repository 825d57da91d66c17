// A game in a worker of its own. If the worker is lost, the next one goes on from the record.
import type { CallOptions, Game, Watching } from "./engine";
import { emptyResult } from "./failures";
import type { Format, PlayRequest, QueryRequest, StepRequest } from "./requests";
import type { PlayState, Result } from "./results";
import type { Runner } from "./runner";
import type { Call, Outcome } from "./worker/messages";

const RECORD_PATH = "battle.game";

export class WorkerGame implements Game {
  state: PlayState = "goes on";
  record = "";
  private runner: Runner;
  private lastCall: Promise<unknown> = Promise.resolve();
  private isClosed = false;

  constructor(private readonly newRunner: () => Runner) {
    this.runner = newRunner();
  }

  async start(request: PlayRequest, options: CallOptions): Promise<Result> {
    const { files, encoding } = options;
    return this.follow(await this.send({ name: "play", request, files, encoding }, options));
  }

  step(request: StepRequest, watching: Watching = {}): Promise<Result> {
    return this.inTurn({ name: "play_step", request }, watching);
  }

  query(request: QueryRequest, watching: Watching = {}): Promise<Result> {
    return this.inTurn({ name: "play_query", request }, watching);
  }

  view(formats: readonly Format[], watching: Watching = {}): Promise<Result> {
    return this.inTurn({ name: "play_view", request: { formats } }, watching);
  }

  close(): void {
    this.isClosed = true;
    this.runner.end();
  }

  private inTurn(call: Call, watching: Watching): Promise<Result> {
    const result = this.lastCall.then(async () => {
      if (this.isClosed || watching.signal?.aborted) return emptyResult("cancelled");
      const failure = this.runner.hasEnded ? await this.restore(watching) : null;
      return failure ?? this.follow(await this.send(call, watching));
    });
    this.lastCall = result;
    return result;
  }

  private follow({ result, game }: Outcome): Result {
    this.state = game?.state ?? this.state;
    this.record = game?.record ?? this.record;
    return result;
  }

  private async send(call: Call, { signal, onProgress }: Watching): Promise<Outcome> {
    const runner = this.runner;
    const stop = (): void => runner.end();
    if (signal?.aborted) stop();
    signal?.addEventListener("abort", stop);
    const outcome = await runner.run(call, onProgress);
    signal?.removeEventListener("abort", stop);
    return outcome;
  }

  /** Brings a new worker to where the game stood, and gives what went wrong, if anything did. */
  private async restore(watching: Watching): Promise<Result | null> {
    this.runner = this.newRunner();
    const request: PlayRequest = { rules: { path: RECORD_PATH } };
    let outcome = await this.send({ name: "play", request, files: { [RECORD_PATH]: this.record } }, watching);
    while (outcome.game?.state === "goes on" && this.state !== "goes on" && outcome.result.status === "done")
      outcome = await this.send({ name: "play_step", request: {} }, watching);
    if (outcome.game) return null;
    this.runner.end();
    return outcome.result;
  }
}
