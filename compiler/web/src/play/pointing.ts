// What a tap or a drag on the map means at the question in hand. The engine says what is allowed.
import { batch, signal } from "@preact/signals";
import type { ChoiceQuestion, PointAnswer, TablePoint, UnitId } from "../engine/play";
import type { Sitting } from "./sitting";

/** Something that has been pointed at, and waits to be confirmed. With no entry, `note` says why it can't be. */
export interface Proposal {
  title: string;
  note: string | null;
  entry: string | null;
  /** The unit to draw as it would stand. */
  ghost?: { unit: UnitId; at: TablePoint; facing?: number };
  point?: TablePoint;
  target?: UnitId;
}

export const sentence = (text: string): string => text.charAt(0).toUpperCase() + text.slice(1);
export const pointEntry = ({ x, y }: TablePoint): string => `${x / 1000}mm ${y / 1000}mm`;

export class Pointing {
  readonly selected = signal<UnitId | null>(null);
  readonly proposal = signal<Proposal | null>(null);
  readonly isMeasuring = signal(false);
  readonly ruler = signal<{ from: TablePoint; to: TablePoint } | null>(null);
  /** While it is set, it takes the next tap. */
  readonly wanted = signal<{ prompt: string; take(at: TablePoint): void } | null>(null);
  private tries = 0;

  constructor(private readonly sitting: Sitting) {}

  private get choice(): ChoiceQuestion | null {
    const question = this.sitting.question.peek();
    return question?.kind === "choice" ? question : null;
  }

  clear(): void {
    this.tries++;
    batch(() => {
      this.selected.value = null;
      this.proposal.value = null;
      this.wanted.value = null;
    });
  }

  enter(entry: string): void {
    this.clear();
    this.sitting.enter(entry);
  }

  /** `unit` is the nearest within a finger's reach, and `isOnUnit` says that the point is on its very base. */
  tap(at: TablePoint, unit: UnitId | null, isOnUnit: boolean): void {
    const [choice, wanted] = [this.choice, this.wanted.peek()];
    const option = choice?.options.find((candidate) => unit !== null && candidate.unit === unit);
    const isForGround = unit === null || !isOnUnit;
    if (this.isMeasuring.peek()) {
      const ruler = this.ruler.peek();
      this.ruler.value = { from: ruler && ruler.from === ruler.to ? ruler.from : at, to: at };
    } else if (wanted) {
      this.wanted.value = null;
      wanted.take(at);
    } else if (option && unit !== null) {
      if (this.proposal.peek()?.target === unit) this.enter(option.entry);
      else this.propose({ title: option.name, note: option.odds, entry: option.entry, target: unit }, unit);
    } else if (choice?.of === "point" && isForGround) this.tryPoint(at);
    else if (choice?.of === "angle" && choice.is_open && isForGround) this.tryFacing(choice.unit_id, at);
    else this.propose(null, unit === this.selected.peek() ? null : unit);
  }

  /** Whether dragging this unit does anything but pan. */
  mayDrag(unit: UnitId): boolean {
    return this.choice?.unit_id === unit || this.selected.peek() === unit;
  }

  async drag(unit: UnitId, at: TablePoint, isDropped: boolean): Promise<void> {
    const [choice, position] = [this.choice, this.sitting.position.peek()];
    const { name = "", entry = "" } = position?.units[unit] ?? {};
    if (choice?.of === "point" && choice.unit_id === unit) {
      const allowed = await this.tryPoint(at);
      if (isDropped && allowed) this.enter(allowed);
    } else if (choice?.of === "angle" && choice.is_open && choice.unit_id === unit) {
      this.tryFacing(unit, at);
    } else if (position?.mode === "umpire") {
      const correction = `set ${entry} at to ${pointEntry(at)}`;
      this.propose(
        { title: `Put ${name} here`, note: "As a correction.", entry: correction, ghost: { unit, at } },
        unit,
      );
    } else {
      const note = choice ? `First: ${choice.prompt}.` : null;
      this.propose({ title: `${name} cannot move just now`, note, entry: null, ghost: { unit, at } }, unit);
    }
  }

  private propose(proposal: Proposal | null, selected: UnitId | null): void {
    batch(() => {
      this.proposal.value = proposal;
      this.selected.value = selected;
    });
  }

  /** Gives the entry if the point is allowed, and nothing has been tried since. */
  private async tryPoint(at: TablePoint): Promise<string | null> {
    const [choice, attempt] = [this.choice, ++this.tries];
    const answer = await this.sitting.ask<PointAnswer>({ query: "point", ...at });
    if (answer === null || attempt !== this.tries || choice === null || choice !== this.choice) return null;
    const { point, is_legal, reason } = answer;
    const entry = is_legal ? answer.entry : null;
    const ghost = choice.unit_id === null ? undefined : { unit: choice.unit_id, at: point };
    this.propose({ title: is_legal ? "Here" : "Not allowed", note: reason, entry, point, ghost }, null);
    return entry;
  }

  private tryFacing(unit: UnitId | null, toward: TablePoint): void {
    const at = this.sitting.position.peek()?.units[unit ?? -1]?.at;
    if (unit === null || !at) return;
    const facing = (Math.round((Math.atan2(toward.x - at.x, toward.y - at.y) * 180) / Math.PI) + 360) % 360;
    this.propose({ title: `${facing}°`, note: null, entry: `${facing} degrees`, ghost: { unit, at, facing } }, null);
  }
}
