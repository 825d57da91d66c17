import { useEffect, useRef, useState } from "preact/hooks";
import type { Progress, Requests, Result } from "../engine";
import { files, projectId } from "../project/store";
import { engine } from "./engine";

export interface Operation {
  /** The latest answer, which stays while the next is worked out. */
  result: Result | null;
  /** The latest that did not fail, to show greyed while the text has a mistake. */
  lastGood: Result | null;
  isBusy: boolean;
  progress: Progress | null;
  /** Gives up until the next edit. */
  stop(): void;
}

const NOTHING = { result: null, lastGood: null, isBusy: false, progress: null };
const PAUSE_IN_TYPING = 120;

/** Runs an operation on the project, and again whenever the request or any file changes. Null runs nothing. */
export function useOperation<Name extends keyof Requests>(
  name: Name,
  request: Requests[Name] | null,
  pause: number = PAUSE_IN_TYPING,
): Operation {
  const [state, setState] = useState<Omit<Operation, "stop">>({ ...NOTHING, isBusy: request !== null });
  const running = useRef<AbortController | null>(null);
  const texts = files.value;

  useEffect(() => {
    if (request === null) {
      setState(NOTHING);
      return undefined;
    }
    const wait = running.current === null ? 0 : pause;
    const control = new AbortController();
    let isWanted = true;
    const show = (parts: Partial<Operation>): void => {
      if (isWanted) setState((before) => ({ ...before, ...parts }));
    };
    running.current = control;
    show({ isBusy: true, progress: null });
    const timer = setTimeout(async () => {
      const onProgress = (progress: Progress): void => show({ progress });
      const result = await engine.run(name, request, { files: texts, signal: control.signal, onProgress });
      const isGood = result.status === "done" || result.status === "negative";
      show({ result, isBusy: false, progress: null, ...(isGood && { lastGood: result }) });
    }, wait);
    return () => {
      isWanted = false;
      clearTimeout(timer);
      control.abort();
    };
  }, [name, JSON.stringify(request), texts, projectId.value]);

  return { ...state, stop: () => running.current?.abort() };
}

/** The JSON answer, which the engine is trusted to have written as that type. */
export function jsonOf<Answer>(result: Result | null): Answer | null {
  return result?.answers.json === undefined ? null : (JSON.parse(result.answers.json) as Answer);
}
