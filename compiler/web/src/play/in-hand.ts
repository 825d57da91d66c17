// The game in hand at one place, and the ways by which another takes its seat. None is let go until the next has opened.
import { effect, signal } from "@preact/signals";
import type { Engine, Files, Message, PlayRequest } from "../engine";
import { Refusal } from "../project/project";
import { confirmLoss } from "../ui";
import type { Shelf } from "./place";
import { recordInLink } from "./sending";
import { type Opening, Sitting } from "./sitting";

/** As RAMROD_RECORD_MEGABYTES. */
const MOST_MEGABYTES = 64;

export class GameInHand {
  readonly sitting = signal<Sitting | null>(null);
  readonly isOpening = signal(false);
  readonly failure = signal<{ lead: string; messages: readonly Message[] } | null>(null);
  /** What the shelf is known to hold, so that a change by another tab can be told from our own. */
  private shelved: string | null = null;
  private attempts = 0;
  private readonly stopWatching: () => void;

  constructor(
    private readonly engine: Engine,
    readonly shelf: Shelf,
  ) {
    this.stopWatching = effect(() => {
      const record = shelf.record.value;
      if (record === this.shelved) return;
      this.shelved = record;
      if (record !== null) this.seat("The saved game was not opened.", () => Sitting.resume(engine, record), false);
    });
  }

  start(request: PlayRequest, files: Files): Promise<void> {
    return this.seat("The game was not started.", () => Sitting.start(this.engine, request, files), true);
  }

  open(source: File | string): Promise<void> {
    const opening = async (): Promise<Opening> => {
      if (typeof source === "string") return this.resumeRecord(await recordInLink(source));
      if (source.size > MOST_MEGABYTES << 20) throw new Refusal(`It is larger than ${MOST_MEGABYTES} MB.`);
      return this.resumeRecord(new Uint8Array(await source.arrayBuffer()));
    };
    return this.seat("That game was not opened.", opening, true);
  }

  /** Goes on from the kept record, with other dice if need be. */
  change(changes: Partial<PlayRequest>): Promise<void> {
    return this.seat("Nothing was changed.", () => Sitting.resume(this.engine, this.shelved ?? "", changes), false);
  }

  async putAway(): Promise<void> {
    if (!(await this.mayLose("Put this game away?", "Put it away"))) return;
    this.sitting.peek()?.close();
    this.sitting.value = null;
    this.failure.value = null;
    this.shelve(null);
  }

  close(): void {
    this.attempts++;
    this.stopWatching();
    this.sitting.peek()?.close();
  }

  private async resumeRecord(record: string | Uint8Array): Promise<Opening> {
    // The engine would take a scenario too, and play it with no person in it.
    const { status, messages, answers } = await this.engine.run(
      "replay",
      { path: "The file", formats: ["text"] },
      { files: { "The file": record } },
    );
    if (status !== "done" && answers.text === undefined) return { sitting: null, messages };
    return Sitting.resume(this.engine, record);
  }

  private shelve(record: string | null): void {
    if (record === this.shelved) return;
    this.shelved = record;
    this.shelf.put(record);
  }

  private async mayLose(title: string, action: string): Promise<boolean> {
    const text = "The game that is kept here will be forgotten. To come back to it, first save it as a file.";
    return this.shelved === null || confirmLoss(title, text, action);
  }

  private async seat(lead: string, open: () => Promise<Opening>, replaces: boolean): Promise<void> {
    const attempt = ++this.attempts;
    this.isOpening.value = true;
    const opening = await open().catch((error): Opening => {
      if (!(error instanceof Refusal || error instanceof DOMException)) throw error;
      const text = error.message.replace(/\.$/, "");
      return { sitting: null, messages: [{ isError: true, name: null, place: null, text, remarks: [] }] };
    });
    const { sitting } = opening;
    if (attempt !== this.attempts) return sitting?.close();
    this.isOpening.value = false;
    const isWanted =
      sitting !== null &&
      (!replaces || sitting.record === this.shelved || (await this.mayLose("Replace the game in hand?", "Replace it")));
    if (!isWanted) {
      sitting?.close();
      // A link may have come before the kept game had opened.
      if (replaces && this.sitting.peek() === null && this.shelved !== null) await this.change({});
      if (opening.sitting === null) this.failure.value = { lead, messages: opening.messages };
      return;
    }
    this.failure.value = null;
    this.sitting.peek()?.close();
    sitting.onRecord = (record) => this.shelve(record);
    this.sitting.value = sitting;
    sitting.begin();
  }
}
