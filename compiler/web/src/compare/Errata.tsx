import type { JSX } from "preact";
import { Status } from "../answers";
import { mainPath, type Operation, useOperation } from "../frame";
import { Checkbox, counted, Select } from "../ui";
import { allChoices, chosenPair, comparison, diffRequest, isScenario } from "./choices";

const GAMES = [0, 200, 1000, 10_000].map((count) => ({
  value: `${count}`,
  label: count === 0 ? "No games" : `${counted(count, "game")} of each`,
}));

/** The rules under a scenario cannot be played alone. */
const canPlay = (): boolean =>
  isScenario(mainPath.value) && chosenPair(allChoices()).every(({ value }) => value !== "base");

export function useErrata(isWanted = true): Operation {
  return useOperation("diff", isWanted ? diffRequest(chosenPair(allChoices()), canPlay()) : null);
}

export function ErrataFields(): JSX.Element {
  const choices = allChoices();
  const [old, newer] = chosenPair(choices);
  const { games, tellsAll } = comparison.value;
  return (
    <>
      <Select label="From" options={choices} value={old.value} onChange={(from) => comparison.change({ from })} />
      <Select label="To" options={choices} value={newer.value} onChange={(to) => comparison.change({ to })} />
      {canPlay() && (
        <Select
          label="Also play"
          hint="To see whether the balance shifts."
          options={GAMES}
          value={`${games}`}
          onChange={(count) => comparison.change({ games: Number(count) })}
        />
      )}
      <Checkbox
        label="Every detail, for authors"
        value={tellsAll}
        onChange={(all) => comparison.change({ tellsAll: all })}
      />
    </>
  );
}

export function ErrataStatus({ operation }: { operation: Operation }): JSX.Element | null {
  const doing = operation.progress?.activity === "playing" ? "Playing both versions" : "Comparing";
  return <Status operation={operation} doing={doing} failure="These versions cannot be compared." />;
}
