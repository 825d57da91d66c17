// `sim` on several workers. `merge` says which games are still to be played; they are cut into pieces, and
// played; and `merge` is asked again, until there are none.
import type { CallOptions } from "./engine";
import { emptyResult } from "./failures";
import type { Pool } from "./pool";
import type { MergeRequest, Piece, SimRequest } from "./requests";
import type { Progress, Result } from "./results";

/** Pieces in hand are lost on a stop, so they are short; but each reads the rules afresh, and is kept. */
const LEAST_PIECE_MILLISECONDS = 1000;
const LEAST_SHARE_OF_RUN = 1 / 30;
const LEAST_TIMES_QUICKEST = 4;
const MOST_GROWTH = 8;

const inOrder = (a: Piece, b: Piece): number => a.combination - b.combination || a.first - b.first;

export class Simulation {
  private readonly started = performance.now();
  private readonly played: Record<string, string> = {};
  private readonly gamesInHand = new Map<Piece, number>();
  private readonly failures: { piece: Piece; result: Result }[] = [];
  /** The first game tries the whole request. */
  private unplayed: Piece[] = [{ combination: 0, first: 1, count: 1 }];
  private pieceSize = 1;
  private quickest = Number.POSITIVE_INFINITY;
  private done = 0;
  private total = 0;

  constructor(
    private readonly pool: Pool,
    private readonly workers: number,
    private readonly request: SimRequest,
    private readonly options: CallOptions,
  ) {}

  async run(): Promise<Result> {
    // Pieces carry no sample, and `merge` has no rules to draw a map from.
    if (this.request.samplesFights) {
      const { files, encoding } = this.options;
      return this.pool.run({ name: "sim", request: this.request, files, encoding }, this.options);
    }
    while (this.unplayed.length > 0) {
      await Promise.all(Array.from({ length: this.workers }, () => this.playPieces()));
      // Every earlier piece has been played out, so this is the game at which one run would have failed.
      const failure = this.failures.sort((a, b) => inOrder(a.piece, b.piece))[0];
      if (failure) return failure.result;
      if (this.options.signal?.aborted) break;
      const listing = await this.merge({ merging: "list unplayed", formats: ["json"] });
      if (listing.answers.json === undefined) return listing;
      this.unplayed = JSON.parse(listing.answers.json);
      this.total = this.done + this.gamesUnplayed();
    }
    return this.done > 0 ? this.merge({ merging: "pieces", formats: this.request.formats }) : emptyResult("cancelled");
  }

  private merge(request: Omit<MergeRequest, "paths">): Promise<Result> {
    const paths = Object.keys(this.played);
    return this.pool.run(
      { name: "merge", request: { ...request, paths, margin: this.request.margin }, files: this.played },
      {},
    );
  }

  private gamesUnplayed(): number {
    return this.unplayed.reduce((sum, { count }) => sum + count, 0);
  }

  private takePiece(): Piece | undefined {
    const rest = this.unplayed[0];
    if (rest === undefined || this.failures.length > 0 || this.options.signal?.aborted) return undefined;
    // The workers should end together.
    const inHand = [...this.gamesInHand].reduce((sum, [{ count }, done]) => sum + count - done, 0);
    const share = Math.ceil((this.gamesUnplayed() + inHand) / this.workers);
    const piece = { ...rest, count: Math.min(rest.count, this.pieceSize, share) };
    rest.first += piece.count;
    rest.count -= piece.count;
    if (rest.count === 0) this.unplayed.shift();
    return piece;
  }

  private async playPieces(): Promise<void> {
    const { files, encoding, signal } = this.options;
    for (let piece = this.takePiece(); piece; piece = this.takePiece()) {
      const started = performance.now();
      this.gamesInHand.set(piece, 0);
      const request: SimRequest = { ...this.request, piece };
      const result = await this.pool.run(
        { name: "sim", request, files, encoding },
        { signal, onProgress: this.reporter(piece) },
      );
      this.gamesInHand.delete(piece);
      if (result.answers.text !== undefined) {
        this.played[`${piece.combination}-${piece.first}`] = result.answers.text;
        this.done += piece.count;
        this.resizePieces(piece.count, performance.now() - started);
      } else if (result.status !== "cancelled" || !signal?.aborted) {
        this.failures.push({ piece, result });
      }
    }
  }

  private resizePieces(games: number, milliseconds: number): void {
    this.quickest = Math.min(this.quickest, milliseconds);
    const wanted = Math.max(
      LEAST_PIECE_MILLISECONDS,
      LEAST_TIMES_QUICKEST * this.quickest,
      LEAST_SHARE_OF_RUN * (performance.now() - this.started),
    );
    this.pieceSize = Math.ceil(games * Math.min(wanted / milliseconds, MOST_GROWTH));
  }

  /** Until the first game has ended, the total is not known, and the news is of reading and compiling. */
  private reporter(piece: Piece): (progress: Progress) => void {
    return (progress) => {
      if (progress.activity === "playing") this.gamesInHand.set(piece, progress.done);
      else if (this.done > 0) return;
      const done = [...this.gamesInHand.values()].reduce((sum, games) => sum + games, this.done);
      this.options.onProgress?.({ ...progress, done, total: this.total });
    };
  }
}
