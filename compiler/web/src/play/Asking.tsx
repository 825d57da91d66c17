// What the game wants now: an answer, a confirmation, or only patience.
import { Check, FastForward, X } from "lucide-preact";
import type { JSX } from "preact";
import type { Position, Question } from "../engine/play";
import { Busy, Button, Notice } from "../ui";
import { Choice } from "./Choice";
import { Dice } from "./Dice";
import { UnitCard } from "./Forces";
import { Messages } from "./Messages";
import { UmpiredChoice } from "./Orders";
import { type Pointing, type Proposal, sentence } from "./pointing";
import type { Sitting } from "./sitting";

export interface TableProps {
  sitting: Sitting;
  pointing: Pointing;
  position: Position;
}

function Proposed({ pointing, proposal }: { pointing: Pointing; proposal: Proposal }): JSX.Element {
  const { title, note, entry } = proposal;
  return (
    <div class={`play-proposal ${entry ? "" : "refused"}`} role="status">
      <p>
        <b>{sentence(title)}</b>
        {note && <span>{sentence(note)}</span>}
      </p>
      {entry && (
        <Button kind="primary" icon={Check} onClick={() => pointing.enter(entry)}>
          Confirm
        </Button>
      )}
      <Button kind="quiet" icon={X} label="Never mind" onClick={() => pointing.clear()} />
    </div>
  );
}

function Answers({ question, ...table }: TableProps & { question: Question }): JSX.Element | null {
  const enter = (entry: string): void => table.pointing.enter(entry);
  switch (question.kind) {
    case "choice":
      return table.position.mode === "umpire" ? (
        <UmpiredChoice {...table} question={question} />
      ) : (
        <Choice
          question={question}
          hasMap={table.sitting.ground !== null && table.position.mode === "play"}
          enter={enter}
          choose={({ entry }) => enter(entry)}
        />
      );
    case "dice":
      return <Dice question={question} enter={enter} />;
    case "card":
      return (
        <div class="play-options">
          {[...new Set(question.cards)].map((card) => (
            <Button key={card} onClick={() => enter(card)}>
              {sentence(card.replaceAll("_", " "))}
            </Button>
          ))}
          <Button kind="quiet" onClick={() => enter("auto")}>
            Draw for me
          </Button>
        </div>
      );
    case "procedure":
      return null;
  }
}

/** A roll's address is for authors. The heading names its procedure, so its own name is enough. */
function promptOf({ prompt, address }: Question): string {
  const name = address?.split(".").at(-1)?.replaceAll("_", " ");
  return prompt.replace(`(${address})`, () => `(${name})`);
}

export function Asking(table: TableProps): JSX.Element {
  const { sitting, pointing, position } = table;
  const [question, activity] = [sitting.question.value, sitting.activity.value];
  const [proposal, selected, wanted] = [pointing.proposal.value, pointing.selected.value, pointing.wanted.value];
  const ending = position.result !== null && sitting.lines.value.findLast(({ kind }) => kind === "end")?.text;
  return (
    <>
      <Messages lead="The game cannot go on." messages={sitting.faults.value} />
      {wanted && <Notice onClose={() => pointing.clear()}>{wanted.prompt}</Notice>}
      {proposal && <Proposed pointing={pointing} proposal={proposal} />}
      {selected !== null && <UnitCard {...table} id={selected} onClose={() => pointing.clear()} />}
      {ending && <h2 class="play-ending">{ending}</h2>}
      {ending && sitting.lines.value.map(({ kind, text }, index) => kind === "victory" && <p key={index}>{text}</p>)}
      {question === null && activity !== null && (
        <div class="play-waiting">
          <Busy label={activity === "showing" ? "The computer is playing" : "The computer is thinking"} />
          <Button icon={FastForward} onClick={() => sitting.skip()}>
            Skip
          </Button>
        </div>
      )}
      {question?.complaint && <Notice tone="warning">{sentence(question.complaint)}</Notice>}
      {question && question.kind !== "procedure" && (
        <section
          class="play-question"
          aria-label="The question"
          key={`${question.address} ${question.prompt} ${sitting.lines.value.length}`}
        >
          <h3>{promptOf(question)}</h3>
          {question.heading && (question.kind !== "choice" || question.unit_id === null) && (
            <p class="faint">{question.heading}</p>
          )}
          <Answers {...table} question={question} />
        </section>
      )}
    </>
  );
}
