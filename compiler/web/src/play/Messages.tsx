import type { JSX } from "preact";
import type { Message } from "../engine";
import { wordedForPage } from "../frame/advice";
import { Notice } from "../ui";
import { sentence } from "./pointing";

const MOST_SHOWN = 3;

/** The engine's errors, for a player, who may have no text to go to. */
export function Messages({
  lead,
  messages,
  onClose,
}: {
  lead: string;
  messages: readonly Message[];
  onClose?(): void;
}): JSX.Element | null {
  const errors = messages.filter(({ isError }) => isError).map(wordedForPage);
  if (errors.length === 0) return null;
  return (
    <Notice tone="error" onClose={onClose}>
      <b>{lead}</b>
      {errors.slice(0, MOST_SHOWN).map(({ text, place, remarks }, index) => (
        <p key={index}>
          {sentence(text)}
          {place && place.line > 0 && ` (line ${place.line})`}. {remarks.map((remark) => `${sentence(remark.text)}. `)}
        </p>
      ))}
    </Notice>
  );
}
