// What the table needs from the page that holds it: the workshop, or a playable page.
import { type ReadonlySignal, signal } from "@preact/signals";
import type { Files, Rules } from "../engine";

/** Where one game is kept. */
export interface Shelf {
  /** It changes too when another tab plays on. */
  readonly record: ReadonlySignal<string | null>;
  /** Why the last record could not be kept, unless the page says that itself. */
  readonly trouble: ReadonlySignal<string | null>;
  put(record: string | null): void;
}

export interface Scenario {
  readonly title: string;
  readonly rules: Rules;
  readonly files: Files;
}

/** A shelf in localStorage, which is written before the next entry can be made. */
export function browserShelf(key: string): Shelf {
  const record = signal<string | null>(null);
  const trouble = signal<string | null>(null);
  const attempt = (use: () => void): void => {
    try {
      use();
      trouble.value = null;
    } catch (error) {
      const isFull = error instanceof DOMException && error.name === "QuotaExceededError";
      trouble.value = isFull ? "This browser's storage is full" : "This browser does not let the page store anything";
    }
  };
  attempt(() => {
    record.value = localStorage.getItem(key);
  });
  addEventListener("storage", (event) => {
    if (event.key === key && event.newValue !== null) record.value = event.newValue;
  });
  addEventListener("beforeunload", (event) => {
    if (trouble.peek() !== null && record.peek() !== null) event.preventDefault();
  });
  return {
    record,
    trouble,
    put(text) {
      record.value = text;
      attempt(() => (text === null ? localStorage.removeItem(key) : localStorage.setItem(key, text)));
    },
  };
}
