// Puts the engine together.
import type { CallOptions, Engine } from "./engine";
import { WorkerGame } from "./game";
import { WorkerLanguageChannel } from "./language-channel";
import { Pool } from "./pool";
import { Runner } from "./runner";
import { Simulation } from "./simulation";
import { type PackedEngine, pagesEngine, unpackEngine } from "./unpack";

/** Beyond one for each core, so that a short call never waits for long ones. */
const SPARE_WORKERS = 4;

/** Calls may be made at once. */
export function startEngine(packed: PackedEngine | undefined = pagesEngine()): Engine {
  const parts = unpackEngine(packed);
  const cores = navigator.hardwareConcurrency || 2;
  const topics = new Map<string, AbortController>();
  let runners: Runner[] = [];
  let isClosed = false;

  function newRunner(): Runner {
    const runner = new Runner(parts);
    runners = [...runners.filter((old) => !old.hasEnded), runner];
    if (isClosed) runner.end();
    return runner;
  }

  /** Cancels the topic's last call, and gives options whose signal the next one will abort. */
  function onTopic(options: CallOptions): CallOptions {
    const { topic, signal } = options;
    if (topic === undefined) return options;
    const controller = new AbortController();
    topics.get(topic)?.abort();
    topics.set(topic, controller);
    if (signal?.aborted) controller.abort();
    signal?.addEventListener("abort", () => controller.abort(), { signal: controller.signal });
    return { ...options, signal: controller.signal };
  }

  const pool = new Pool(newRunner, cores + SPARE_WORKERS);
  return {
    run: (name, request, options = {}) =>
      pool.run({ name, request, files: options.files, encoding: options.encoding }, onTopic(options)),
    simulate: (request, options = {}) => {
      const workers = Math.max(1, Math.min(request.games?.jobs || cores, cores + SPARE_WORKERS));
      return new Simulation(pool, workers, request, onTopic(options)).run();
    },
    play: async (request, options = {}) => {
      const game = new WorkerGame(newRunner);
      const result = await game.start(request, onTopic(options));
      if (result.status === "done") return { result, game };
      game.close();
      return { result, game: null };
    },
    languageServer: () => new WorkerLanguageChannel(newRunner),
    shippedFiles: () =>
      parts.then(
        ({ shipped }) => shipped,
        () => ({}),
      ),
    close: () => {
      isClosed = true;
      for (const runner of runners) runner.end();
    },
  };
}
