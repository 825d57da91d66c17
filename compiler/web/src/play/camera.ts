// Pans and zooms a picture by fingers, wheel or keys. It moves the element itself, so nothing is drawn again.
import type { Point } from "../engine";

const MOST_ZOOM = 12;
/** In pixels. */
const MARGIN = 6;
/** In pixels: how far past its edge the picture may be pulled, to bring a corner out from under the buttons. */
const SLACK = 56;

export class Camera {
  private centre: Point;
  private zoom = 1;
  private frame = { width: 1, height: 1 };

  /** `show` is given where the picture's corner goes, and how many pixels each of its units takes. */
  constructor(
    private readonly size: Point,
    private readonly show: (corner: Point, scale: number) => void,
  ) {
    this.centre = { x: size.x / 2, y: size.y / 2 };
  }

  get scale(): number {
    const { width, height } = this.frame;
    return (
      Math.max(0.01, Math.min((width - 2 * MARGIN) / this.size.x, (height - 2 * MARGIN) / this.size.y)) * this.zoom
    );
  }

  /** From pixels in the frame to the picture's units, counted from its corner. */
  inPicture({ x, y }: Point): Point {
    return {
      x: this.centre.x + (x - this.frame.width / 2) / this.scale,
      y: this.centre.y + (y - this.frame.height / 2) / this.scale,
    };
  }

  resize(width: number, height: number): void {
    const before = this.scale;
    this.frame = { width, height };
    if (this.zoom > 1) this.zoom = Math.max(1, (this.zoom * before) / this.scale);
    this.settle();
  }

  pan(by: Point): void {
    this.centre = { x: this.centre.x - by.x / this.scale, y: this.centre.y - by.y / this.scale };
    this.settle();
  }

  /** What is under `about` stays there. */
  magnify(factor: number, about: Point = { x: this.frame.width / 2, y: this.frame.height / 2 }): void {
    const before = this.inPicture(about);
    this.zoom = Math.max(1, Math.min(MOST_ZOOM, this.zoom * factor));
    const after = this.inPicture(about);
    this.centre = { x: this.centre.x + before.x - after.x, y: this.centre.y + before.y - after.y };
    this.settle();
  }

  showAll(): void {
    this.zoom = 1;
    this.centre = { x: this.size.x / 2, y: this.size.y / 2 };
    this.settle();
  }

  /** Pans only if the point is out of view or near its edge. */
  bringIntoView(point: Point): void {
    const isNear = (offset: number, length: number): boolean => Math.abs(offset) * this.scale < length * 0.38;
    if (this.zoom === 1) return;
    if (isNear(point.x - this.centre.x, this.frame.width) && isNear(point.y - this.centre.y, this.frame.height)) return;
    this.centre = point;
    this.settle();
  }

  private settle(): void {
    const { scale, frame, size } = this;
    const within = (wanted: number, shown: number, whole: number): number => {
      const play = Math.max(0, whole / 2 - (shown / 2 - MARGIN) / scale) + SLACK / scale;
      return Math.max(whole / 2 - play, Math.min(whole / 2 + play, wanted));
    };
    this.centre = { x: within(this.centre.x, frame.width, size.x), y: within(this.centre.y, frame.height, size.y) };
    this.show({ x: frame.width / 2 - this.centre.x * scale, y: frame.height / 2 - this.centre.y * scale }, scale);
  }
}
