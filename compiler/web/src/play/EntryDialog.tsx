import type { ComponentChildren, JSX } from "preact";
import { useState } from "preact/hooks";
import { Dialog, Notice } from "../ui";
import { sentence } from "./pointing";
import type { Sitting } from "./sitting";

interface Props {
  sitting: Sitting;
  title: string;
  action: string;
  /** Null until enough has been filled in. */
  entry: string | null;
  close(): void;
  children: ComponentChildren;
}

/** A form that makes one entry. It stays open, with the reason, if the entry is turned down. */
export function EntryDialog({ sitting, title, action, entry, close, children }: Props): JSX.Element {
  const [complaint, setComplaint] = useState<string | null>(null);
  const run = async (): Promise<void> => {
    await sitting.enter(entry ?? "");
    const reason = sitting.question.peek()?.complaint;
    if (reason) setComplaint(reason);
    else close();
  };
  return (
    <Dialog title={title} onClose={close} action={{ title: action, disabled: entry === null, run }}>
      {children}
      {complaint && <Notice tone="warning">{sentence(complaint)}</Notice>}
    </Dialog>
  );
}
