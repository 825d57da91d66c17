import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { Button, TextField } from "../ui";

/** An answer that is typed, as at the prompt of `ramrod play`. */
export function Typed({ label, enter }: { label: string; enter(entry: string): void }): JSX.Element {
  const [text, setText] = useState("");
  const submit = (event: Event): void => {
    event.preventDefault();
    enter(text.trim());
    setText("");
  };
  return (
    <form class="play-typed" onSubmit={submit}>
      <TextField label={label} value={text} onChange={setText} />
      <Button type="submit" disabled={text.trim() === ""}>
        Enter
      </Button>
    </form>
  );
}
