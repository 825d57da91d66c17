// A choice's options as buttons, each with its odds.
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { ChoiceQuestion, ValueKind } from "../engine/play";
import { Button } from "../ui";
import { sentence } from "./pointing";
import { Typed } from "./Typed";

/** Of an open choice's suggestions, only the first few are shown until more are asked for. */
const FEW = 3;

const ON_THE_MAP: Partial<Record<ValueKind, string>> = {
  point: "Drag the unit, or tap a place on the map.",
  angle: "Tap the map where it should face.",
};

interface Props {
  question: ChoiceQuestion;
  hasMap: boolean;
  enter(entry: string): void;
  /** Takes an option, which may be for more than one unit. */
  choose(option: ChoiceQuestion["options"][number]): void;
}

export function Choice({ question, hasMap, enter, choose }: Props): JSX.Element {
  const [showsAll, setShowsAll] = useState(false);
  const isCut = (question.is_open || question.of === "point") && !showsAll;
  const options = question.options.filter((option, index) => !isCut || index < FEW || option.is_advised);
  const hint = hasMap && (question.is_open || question.of === "point") && ON_THE_MAP[question.of];
  return (
    <>
      {hint && <p class="faint">{hint}</p>}
      <div class="play-options">
        {options.map((option) => (
          <Button
            key={option.entry}
            class={option.is_advised ? "advised" : ""}
            title={option.is_advised ? "What the tactics would do" : undefined}
            onClick={() => choose(option)}
          >
            {sentence(option.name)}
            {option.odds && <small>{option.odds}</small>}
          </Button>
        ))}
        {question.may_decline && <Button onClick={() => enter("none")}>None</Button>}
        {isCut && (question.is_open || options.length < question.options.length) && (
          <Button kind="quiet" onClick={() => setShowsAll(true)}>
            Something else…
          </Button>
        )}
        <Button kind="quiet" onClick={() => enter("auto")}>
          Choose for me
        </Button>
      </div>
      {question.is_open && showsAll && <Typed label="Or type your own answer" enter={enter} />}
    </>
  );
}
