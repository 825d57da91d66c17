// Results that no operation gave.
import type { Result, Status } from "./results";

export function emptyResult(status: Status): Result {
  return { status, answers: {}, files: {}, messages: [], report: "", failedGame: 0 };
}

export function failure(text: string, hint: string, status: Status = "failed"): Result {
  return {
    ...emptyResult(status),
    messages: [{ isError: true, name: null, place: null, text, remarks: [{ place: null, text: hint }] }],
    report: `ramrod: error: ${text}\n      = ${hint}\n`,
  };
}

export function breakdown(cause: unknown): Result {
  return failure("Ramrod broke down while it worked on this", `nothing is lost; please report this: ${String(cause)}`);
}
