// A game on its way to an opponent: its record, as a file or inside a link.
import { Copy, Share2 } from "lucide-preact";
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { checkFormat, FORMAT } from "../keep/form";
import { packed, unpacked } from "../keep/link";
import { Refusal } from "../project/project";
import { Button, Dialog, Notice, showDialog, TextField, tell } from "../ui";

export const LINK_SCREEN = "game";
const LINK = new RegExp(`#${LINK_SCREEN}/([^/]*)/(\\S*)`);

export const holdsGame = (link: string): boolean => LINK.test(link);

export async function recordInLink(link: string): Promise<string> {
  const [, format, letters = ""] = LINK.exec(link) ?? [];
  if (format === undefined) throw new Refusal("It is not a link to a game.");
  checkFormat(Number(format));
  return unpacked(letters);
}

export async function showLink(record: string): Promise<void> {
  let url: string;
  try {
    url = `${location.href.split("#")[0]}#${LINK_SCREEN}/${FORMAT}/${await packed(record)}`;
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    return tell(error.message, "error");
  }
  const copy = (): Promise<void> =>
    Promise.resolve()
      .then(() => navigator.clipboard.writeText(url))
      .then(
        () => tell("The link is copied.", "good"),
        () => tell("The browser would not copy it. Select the link and copy it yourself.", "warning"),
      );
  showDialog((close) => (
    <Dialog title="Send the game as a link" onClose={() => close()}>
      <p>The whole game is in the link, and nothing is put on any server. If a messenger cuts it short, send a file.</p>
      {location.protocol === "file:" && (
        <Notice>
          This page is a file on your device. Your opponent opens their own copy, and pastes the link into “Open a
          game”.
        </Notice>
      )}
      <input
        class="input"
        readOnly
        aria-label="The link"
        value={url}
        onFocus={(event) => event.currentTarget.select()}
      />
      <div class="row">
        <Button kind="primary" icon={Copy} onClick={copy}>
          Copy
        </Button>
        {"share" in navigator && (
          <Button icon={Share2} onClick={() => navigator.share({ url }).catch(console.warn)}>
            Share
          </Button>
        )}
      </div>
    </Dialog>
  ));
}

function Opening({ close }: { close(answer?: File | string): void }): JSX.Element {
  const [link, setLink] = useState("");
  const action = { title: "Open the link", disabled: link.trim() === "", run: () => close(link) };
  return (
    <Dialog title="Open a game" onClose={() => close()} action={action}>
      <label class="field">
        <b>A game that was saved as a file</b>
        <input class="input" type="file" onChange={(event) => close(event.currentTarget.files?.[0])} />
      </label>
      <TextField label="Or a link that you were sent" value={link} onChange={setLink} />
    </Dialog>
  );
}

/** Gives a file, or a link. */
export const askForGame = (): Promise<File | string | undefined> =>
  showDialog<File | string>((close) => <Opening close={close} />);
