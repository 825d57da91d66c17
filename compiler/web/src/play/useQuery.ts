import { useEffect, useState } from "preact/hooks";
import type { QueryRequest } from "../engine";
import type { Sitting } from "./sitting";

/** Asks the game, and again whenever it has moved on. It gives null until this very request is answered. */
export function useQuery<Answer>(sitting: Sitting, request: QueryRequest | null): Answer | null {
  const [known, setKnown] = useState<{ key: string; answer: Answer | null } | null>(null);
  const key = JSON.stringify(request);
  const isIdle = sitting.activity.value === null;
  useEffect(() => {
    let isWanted = true;
    if (request === null) setKnown(null);
    else if (isIdle) sitting.ask<Answer>(request).then((answer) => isWanted && setKnown({ key, answer }));
    return () => {
      isWanted = false;
    };
  }, [sitting, key, isIdle, sitting.position.value]);
  return known?.key === key ? known.answer : null;
}
