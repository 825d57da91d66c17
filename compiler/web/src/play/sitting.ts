// One game as it is shown: it steps the engine, keeps the record after every step, and paces the computer's moves.
import { batch, computed, signal } from "@preact/signals";
import type { Engine, Files, Game, Message, PlayRequest, QueryRequest, Result } from "../engine";
import type { MapAnswer, Position, Question, ReportLine, StepAnswer } from "../engine/play";
import { skipsComputer } from "./preferences";

/** How long one thing that the computer does stays in view, in milliseconds. */
const BEAT = 650;
const RECORD_PATH = "The game";

export interface Ground extends MapAnswer {
  picture: string;
}

export type Opening = { sitting: Sitting } | { sitting: null; messages: readonly Message[] };

export const jsonIn = <Answer>({ answers }: Result): Answer | null => (answers.json ? JSON.parse(answers.json) : null);

export const isShared = ({ sides }: Position): boolean => sides.filter(({ is_human }) => is_human).length > 1;

/** Each beat ends with something worth a look: a move, some dice or a loss. */
function beatsOf(lines: readonly ReportLine[]): ReportLine[][] {
  const beats: ReportLine[][] = [[]];
  for (const line of lines) {
    beats.at(-1)?.push(line);
    if (line.kind === "move" || line.kind === "loss" || line.dice.length > 0) beats.push([]);
  }
  return beats;
}

export class Sitting {
  readonly position = signal<Position | null>(null);
  /** Null while the game is busy, and once it has stopped. */
  readonly question = signal<Question | null>(null);
  readonly lines = signal<readonly ReportLine[]>([]);
  /** Where in `lines` the news since the last entry starts. */
  readonly newsFrom = signal(0);
  readonly activity = signal<"working" | "showing" | null>("working");
  /** For what need not be drawn again each time that the game is busy. */
  readonly isShowing = computed(() => this.activity.value === "showing");
  readonly faults = signal<readonly Message[]>([]);
  counters: Record<string, string> = {};
  ground: Ground | null = null;
  /** It is told of each new record. */
  onRecord: (record: string) => void = () => {};
  private isSkipping = false;
  /** How long the report was when each side last answered, where the sides have reports of their own. */
  private readonly readUpTo = new Map<number | null, number>();
  /** The queries that are under way, since the map and a unit's card ask the same. */
  private readonly asked = new Map<string, Promise<Result>>();
  private isClosed = false;
  private wake = (): void => {};

  private constructor(private readonly game: Game) {}

  static async start(engine: Engine, request: PlayRequest, files: Files): Promise<Opening> {
    const { result, game } = await engine.play(request, { files });
    if (game === null) return { sitting: null, messages: result.messages };
    const sitting = new Sitting(game);
    const map = await game.query({ query: "map" });
    const frame = map.status === "done" ? jsonIn<MapAnswer>(map) : null;
    sitting.ground = frame && { ...frame, picture: map.answers.svg ?? "" };
    return { sitting };
  }

  static resume(engine: Engine, record: string | Uint8Array, changes: Partial<PlayRequest> = {}): Promise<Opening> {
    return Sitting.start(engine, { ...changes, rules: { path: RECORD_PATH } }, { [RECORD_PATH]: record });
  }

  get record(): string {
    return this.game.record;
  }

  /** Plays up to the first question. */
  begin(): Promise<void> {
    return this.advance(undefined, true);
  }

  /** An entry made while the game is busy is dropped, since it answers a question that has gone. */
  async enter(entry: string): Promise<void> {
    if (this.activity.peek() === null) await this.advance(entry, entry === "undo");
  }

  async ask<Answer>(request: QueryRequest): Promise<Answer | null> {
    const key = JSON.stringify(request);
    const result = this.asked.get(key) ?? this.game.query(request).finally(() => this.asked.delete(key));
    this.asked.set(key, result);
    return jsonIn<Answer>(await result);
  }

  async replayPage(): Promise<string | undefined> {
    return (await this.game.view(["html"])).answers.html;
  }

  async survivors(): Promise<string | undefined> {
    return (await this.game.view(["csv"])).answers.csv;
  }

  skip(): void {
    this.isSkipping = true;
    this.wake();
  }

  close(): void {
    this.isClosed = true;
    this.skip();
    this.game.close();
  }

  /** With `retells`, the report so far is not the start of the new one, and is fetched again. */
  private async advance(entry: string | undefined, retells: boolean): Promise<void> {
    this.isSkipping = false;
    this.activity.value = "working";
    const before = this.position.peek();
    if (before !== null) this.readUpTo.set(before.viewer, this.lines.peek().length);
    let answer = await this.step(entry);
    if (answer?.position.has_secrets && isShared(answer.position)) return this.passOn(answer);
    if (answer === null) this.question.value = this.game.state === "asks" ? this.question.peek() : null;
    else if (retells) await this.retell(answer);
    else if (answer.report.length > 0) this.newsFrom.value = this.lines.peek().length;
    for (let news = retells ? [] : answer?.report; answer !== null; news = answer?.report) {
      await this.show(answer, news ?? []);
      if (answer.state !== "goes on" || this.isClosed) break;
      answer = await this.step(undefined);
    }
    this.activity.value = null;
  }

  private async step(entry: string | undefined): Promise<StepAnswer | null> {
    this.asked.clear();
    const result = await this.game.step({ entry, formats: ["json"] });
    if (this.isClosed) return null;
    this.onRecord(this.game.record);
    if (result.messages.length + this.faults.peek().length > 0) this.faults.value = result.messages;
    return jsonIn<StepAnswer>(result);
  }

  /** A step tells only what both people know, so the whole report is fetched for whoever is asked next. */
  private async passOn(first: StepAnswer): Promise<void> {
    let answer: StepAnswer | null = first;
    while (answer?.state === "goes on" && !this.isClosed) answer = await this.step(undefined);
    const lines = answer && (await this.wholeReport(answer));
    batch(() => {
      this.activity.value = null;
      this.question.value = answer?.question ?? null;
      if (answer === null || lines === null) return;
      this.counters = { ...this.counters, ...answer.counters };
      this.position.value = answer.position;
      this.lines.value = lines;
      this.newsFrom.value = Math.min(this.readUpTo.get(answer.position.viewer) ?? 0, Math.max(0, lines.length - 6));
    });
  }

  private async wholeReport(answer: StepAnswer): Promise<ReportLine[]> {
    // The whole report has only the words of each line, so those that the step told of in full are kept.
    const told = jsonIn<{ report: Pick<ReportLine, "kind" | "turn" | "depth" | "text">[] }>(
      await this.game.view(["json"]),
    );
    return (told?.report ?? answer.report).map((line, index, all): ReportLine => {
      const fresh = answer.report[index - all.length + answer.report.length];
      return fresh?.text === line.text ? fresh : { unit: null, target: null, dice: [], modifiers: [], ...line };
    });
  }

  private async retell(answer: StepAnswer): Promise<void> {
    const whole = await this.wholeReport(answer);
    batch(() => {
      this.lines.value = whole;
      this.newsFrom.value = Math.max(0, whole.length - 6);
    });
  }

  /** A step gives only its last position, so each unit goes to its place there when it is told of as moving or lost. */
  private async show(answer: StepAnswer, news: readonly ReportLine[]): Promise<void> {
    const { position } = answer;
    const isComputers = (line: ReportLine): boolean =>
      line.unit !== null && position.sides[position.units[line.unit]?.side ?? -1]?.is_human === false;
    const beats = beatsOf(news);
    const isWatched = (): boolean => !this.isSkipping && !skipsComputer.peek() && position.mode === "play";
    this.counters = { ...this.counters, ...answer.counters };
    while (beats.length > 1 && isWatched() && news.some(isComputers)) {
      const beat = beats.shift() ?? [];
      const before = this.position.peek() ?? position;
      const hasChanged = (id: number): boolean =>
        beat.some(({ unit, kind }) => unit === id && (kind === "move" || kind === "loss"));
      batch(() => {
        this.question.value = null;
        this.activity.value = "showing";
        this.lines.value = [...this.lines.peek(), ...beat];
        this.position.value = {
          ...before,
          turn: beat.at(-1)?.turn ?? before.turn,
          units: position.units.map((unit, id) => (hasChanged(id) ? unit : (before.units[id] ?? unit))),
        };
      });
      await new Promise<void>((wake) => {
        this.wake = wake;
        setTimeout(wake, BEAT);
      });
    }
    batch(() => {
      this.lines.value = [...this.lines.peek(), ...beats.flat()];
      this.position.value = position;
      this.question.value = answer.question;
      this.activity.value = answer.state === "goes on" ? "working" : null;
    });
  }
}
