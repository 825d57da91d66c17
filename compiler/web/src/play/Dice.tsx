// Takes real dice: a total where that is all that matters, or else each face.
import { Delete, Dices } from "lucide-preact";
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { DiceQuestion } from "../engine/play";
import { Button } from "../ui";
import { Typed } from "./Typed";

/** More than this are typed. */
const MOST_KEYS = 24;

const numbers = (least: number, most: number): string[] | null =>
  most - least < MOST_KEYS ? Array.from({ length: most - least + 1 }, (_, index) => `${least + index}`) : null;

export function Dice({ question, enter }: { question: DiceQuestion; enter(entry: string): void }): JSX.Element {
  const [tapped, setTapped] = useState<readonly string[]>([]);
  const total = question.count > 1 ? question.total : null;
  const keys = total ? numbers(total.least, total.most) : (question.faces ?? numbers(1, question.sides));
  const take = (text: string): void => enter(total ? `total ${text}` : text);
  const tap = (face: string): void => {
    const isLast = total !== null || tapped.length + 1 === question.count;
    setTapped(isLast ? [] : [...tapped, face]);
    if (isLast) take([...tapped, face].join(" "));
  };
  return (
    <>
      {keys && total && <p class="faint">Tap the total.</p>}
      {keys && !total && question.count > 1 && (
        <div class="row">
          <span class="play-throw" role="status">
            {tapped.map((face, index) => (
              <kbd key={index}>{face}</kbd>
            ))}
            Tap each die: {question.count - tapped.length} to go.
          </span>
          <Button
            kind="quiet"
            icon={Delete}
            label="Take back the last die"
            disabled={tapped.length === 0}
            onClick={() => setTapped(tapped.slice(0, -1))}
          />
        </div>
      )}
      {keys === null && <Typed label={total ? "The total" : "Each die, with spaces between"} enter={take} />}
      <div class="play-keys">
        {keys?.map((face) => (
          <Button key={face} onClick={() => tap(face)}>
            {face}
          </Button>
        ))}
        <Button icon={Dices} onClick={() => enter("auto")}>
          Roll for me
        </Button>
      </div>
    </>
  );
}
