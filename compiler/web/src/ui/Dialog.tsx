import { signal } from "@preact/signals";
import { X } from "lucide-preact";
import type { ComponentChildren, JSX } from "preact";
import { useId, useLayoutEffect, useRef, useState } from "preact/hooks";
import { Button } from "./Button";
import { TextField } from "./fields";

interface Props {
  title: string;
  onClose: () => void;
  /** The main button, which Enter presses too. */
  action?: { title: string; run: () => unknown; isDangerous?: boolean; disabled?: boolean };
  children: ComponentChildren;
}

/** It is open for as long as it is rendered. */
export function Dialog({ title, onClose, action, children }: Props): JSX.Element {
  const dialog = useRef<HTMLDialogElement>(null);
  const id = useId();
  useLayoutEffect(() => {
    const element = dialog.current;
    element?.showModal();
    element?.querySelector<HTMLInputElement>("input[autofocus]")?.select();
    return () => element?.close();
  }, []);
  const submit = (event: Event): void => {
    event.preventDefault();
    action?.run();
  };
  return (
    <dialog ref={dialog} class="dialog" aria-labelledby={id} onCancel={onClose}>
      <form class="stack" onSubmit={submit}>
        <header>
          <h2 id={id}>{title}</h2>
          <Button kind="quiet" icon={X} label="Close" onClick={onClose} />
        </header>
        {children}
        {action && (
          <footer class="row">
            <Button onClick={onClose}>Cancel</Button>
            <Button type="submit" kind={action.isDangerous ? "danger" : "primary"} disabled={action.disabled}>
              {action.title}
            </Button>
          </footer>
        )}
      </form>
    </dialog>
  );
}

const shown = signal<JSX.Element | null>(null);

export const DialogHost = (): JSX.Element | null => shown.value;

/** Shows a dialog from outside any component, and gives what it was closed with. */
export function showDialog<Answer = never>(
  make: (close: (answer?: Answer) => void) => JSX.Element,
): Promise<Answer | undefined> {
  return new Promise((resolve) => {
    const close = (answer?: Answer): void => {
      shown.value = null;
      resolve(answer);
    };
    shown.value = <div key={make}>{make(close)}</div>;
  });
}

export async function confirmLoss(title: string, text: string, action: string): Promise<boolean> {
  const answer = await showDialog<true>((close) => (
    <Dialog title={title} onClose={() => close()} action={{ title: action, isDangerous: true, run: () => close(true) }}>
      <p>{text}</p>
    </Dialog>
  ));
  return answer === true;
}

interface Question {
  title: string;
  label: string;
  action: string;
  value?: string;
  hint?: string;
  faultIn?: (value: string) => string | null;
}

function TextDialog({ question, close }: { question: Question; close: (answer?: string) => void }): JSX.Element {
  const [value, setValue] = useState(question.value ?? "");
  const answer = value.trim();
  const fault = answer === "" ? null : question.faultIn?.(answer);
  const action = { title: question.action, disabled: answer === "" || Boolean(fault), run: () => close(answer) };
  return (
    <Dialog title={question.title} onClose={() => close()} action={action}>
      <TextField
        label={question.label}
        hint={question.hint}
        fault={fault}
        value={value}
        onChange={setValue}
        autofocus
      />
    </Dialog>
  );
}

export function askText(question: Question): Promise<string | undefined> {
  return showDialog<string>((close) => <TextDialog question={question} close={close} />);
}
