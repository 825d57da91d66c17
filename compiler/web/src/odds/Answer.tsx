import type { JSX } from "preact";
import { Errors, SaveMenu, Status } from "../answers";
import type { OddsRequest, Result } from "../engine";
import { type Operation, useOperation } from "../frame";
import { inWords, useJson } from "../offer/offer";
import { Notice } from "../ui";
import { Chances } from "./Chances";
import { HeatMaps } from "./HeatMap";
import { form, type Question, requestOf, type View } from "./question";
import type { Odds, OddsTable } from "./results";

const ESTIMATE = { samples: 100_000, seed: 1 };

const isTooLarge = (result: Result | null): boolean =>
  result?.messages.some(({ name }) => name === "too-large") ?? false;

/** The exact odds if they can be had, and otherwise an estimate. */
function useOdds(request: OddsRequest): { operation: Operation; wasTooLarge: boolean } {
  const { isExact, isEstimate } = form.value;
  const wanted = useOperation("odds", { ...request, ...(isEstimate ? ESTIMATE : { isExact }) });
  const wasTooLarge = !isEstimate && isTooLarge(wanted.result);
  const estimate = useOperation("odds", wasTooLarge ? { ...request, ...ESTIMATE } : null);
  if (!wasTooLarge) return { operation: wanted, wasTooLarge };
  const stop = (): void => {
    wanted.stop();
    estimate.stop();
  };
  return { operation: { ...estimate, isBusy: wanted.isBusy || estimate.isBusy, stop }, wasTooLarge };
}

export function Answer({ question, view }: { question: Question; view: View }): JSX.Element {
  const { offer, procedure } = question;
  const request = requestOf(question, view);
  const { operation, wasTooLarge } = useOdds(request);
  const { result, lastGood, isBusy } = operation;
  const answer = useJson<Odds | OddsTable>(lastGood);
  const isCurrent = result === lastGood && !isBusy;
  return (
    <section class="card stack" aria-label="Answer" aria-busy={isBusy}>
      <div class="answers-heading">
        <h2>{inWords(procedure.name)}</h2>
        {result && answer && result === lastGood && (
          <SaveMenu result={result} title={`${offer.title} ${procedure.name} odds`} />
        )}
      </div>
      {procedure.prose && <p class="faint odds-prose">{procedure.prose}</p>}
      <Status operation={operation} doing="Working out the odds" failure="The odds cannot be worked out." />
      {wasTooLarge && (
        <Notice>
          There are too many ways for this to go to count them all{form.value.isExact && " in fractions"}, so this is an
          estimate.
        </Notice>
      )}
      {result?.status === "negative" && answer === null && (
        <Notice tone="warning">
          <b>The rules do not allow this.</b> Try other values.
          <Errors result={result} />
        </Notice>
      )}
      {answer && (
        <div class={`stack ${isCurrent ? "" : "stale"}`}>
          {"grids" in answer ? <HeatMaps table={answer} /> : <Chances odds={answer} of={request.of?.trim()} />}
        </div>
      )}
    </section>
  );
}
