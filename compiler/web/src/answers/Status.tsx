import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import type { Result } from "../engine";
import { MessageList, type Operation } from "../frame";
import { Busy, Notice } from "../ui";

const QUIET_MILLISECONDS = 400;

export const hasFailed = (result: Result | null): boolean =>
  result?.status === "failed" || result?.status === "out of memory";

export function Errors({ result }: { result: Result }): JSX.Element {
  return <MessageList messages={result.messages.filter(({ isError }) => isError)} />;
}

/** Says why there is no answer, if the operation failed. */
export function Failure({ result, title }: { result: Result | null; title: string }): JSX.Element | null {
  if (result === null || !hasFailed(result)) return null;
  return (
    <div class="answers-failure" role="alert">
      <b>{title}</b>
      {result.status === "out of memory" && <p>It needs more memory than the browser will give.</p>}
      <Errors result={result} />
    </div>
  );
}

/** Quick work shows no bar, which would flicker at every key. */
function useIsSlow(isBusy: boolean): boolean {
  const [isSlow, setSlow] = useState(false);
  useEffect(() => {
    setSlow(false);
    const timer = isBusy ? setTimeout(() => setSlow(true), QUIET_MILLISECONDS) : undefined;
    return () => clearTimeout(timer);
  }, [isBusy]);
  return isBusy && isSlow;
}

interface Props {
  operation: Pick<Operation, "result" | "isBusy" | "progress" | "stop">;
  doing: string;
  failure: string;
}

/** That an operation is running, was stopped or has failed; or else nothing. */
export function Status({ operation: { result, isBusy, progress, stop }, doing, failure }: Props): JSX.Element | null {
  if (useIsSlow(isBusy)) return <Busy label={doing} done={progress?.done} total={progress?.total} onStop={stop} />;
  if (result?.status === "cancelled") return <Notice>Stopped. It starts again when you change anything.</Notice>;
  return <Failure result={result} title={failure} />;
}

export function ReadingStatus({ operation }: { operation: Operation }): JSX.Element | null {
  return (
    <Status operation={operation} doing="Reading the rules" failure="The rules have a mistake to put right first." />
  );
}
