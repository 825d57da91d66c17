import { CircleX, TriangleAlert } from "lucide-preact";
import type { ComponentChildren, JSX } from "preact";
import { showPlace } from "../editor/documents";
import type { Message, Place } from "../engine";
import { fileName } from "../project/paths";
import { textOf } from "../project/store";
import { wordedForPage } from "./advice";

const MOST_SHOWN = 50;

export function PlaceLink({ place }: { place: Place }): JSX.Element | null {
  // What was typed into a form is said to be in the flag that would have carried it.
  if (place.path.startsWith("--")) return null;
  const label = `${fileName(place.path)}, line ${place.line}`;
  if (textOf(place.path) === undefined) return <span class="place">{label}</span>;
  return (
    <button type="button" class="link place" onClick={() => showPlace(place)}>
      {label}
    </button>
  );
}

const asSentence = (text: string): string => text.charAt(0).toUpperCase() + text.slice(1);

interface Props<Item> {
  messages: readonly Item[];
  actionsFor?: (message: Item) => ComponentChildren;
}

/** Mistakes and warnings, each with a link to its place in the text. */
export function MessageList<Item extends Message>({ messages, actionsFor }: Props<Item>): JSX.Element | null {
  if (messages.length === 0) return null;
  return (
    <ul class="messages">
      {messages
        .slice(0, MOST_SHOWN)
        .map(wordedForPage)
        .map((message, index) => (
          <li key={index} class={message.isError ? "error" : "warning"}>
            {message.isError ? (
              <CircleX role="img" aria-label="Mistake" />
            ) : (
              <TriangleAlert role="img" aria-label="Warning" />
            )}
            <div>
              <p>
                {asSentence(message.text)} {message.place && <PlaceLink place={message.place} />}
              </p>
              {message.remarks.map((remark) => (
                <p key={remark.text} class="faint">
                  {asSentence(remark.text)} {remark.place && <PlaceLink place={remark.place} />}
                </p>
              ))}
              {actionsFor?.(message)}
            </div>
          </li>
        ))}
      {messages.length > MOST_SHOWN && <li class="faint">And {messages.length - MOST_SHOWN} more.</li>}
    </ul>
  );
}
