// The map, which is the printed one, and the fingers, mouse and keys on it.
import "./board.css";
import { useSignal, useSignalEffect } from "@preact/signals";
import { Maximize, Ruler, ZoomIn, ZoomOut } from "lucide-preact";
import type { JSX } from "preact";
import { useLayoutEffect, useMemo, useRef } from "preact/hooks";
import type { TablePoint } from "../engine/play";
import { Button } from "../ui";
import { Camera } from "./camera";
import { inPicture, onTable, placeOf, unitNear } from "./ground";
import { Counters, Intent, type MarkProps, Places, Reach } from "./Marks";
import { type Drag, followPointers } from "./pointers";

/** In pixels: half a fingertip. */
const REACH = 22;
const ZOOM_STEP = 1.6;
const ARROWS: Record<string, TablePoint> = {
  ArrowLeft: { x: -1, y: 0 },
  ArrowRight: { x: 1, y: 0 },
  ArrowUp: { x: 0, y: 1 },
  ArrowDown: { x: 0, y: -1 },
};

function readPicture(picture: string): {
  viewBox: string;
  corner: TablePoint;
  size: TablePoint;
  style: string;
  address: string;
} {
  const root = new DOMParser().parseFromString(picture, "image/svg+xml").documentElement;
  const viewBox = root.getAttribute("viewBox") ?? "";
  const [x = 0, y = 0, width = 1, height = 1] = viewBox.split(" ").map(Number);
  const style = root.querySelector("style")?.textContent ?? "";
  const address = `data:image/svg+xml,${encodeURIComponent(picture)}`;
  return { viewBox, corner: { x, y }, size: { x: width, y: height }, style, address };
}

function Cross({ at }: { at: TablePoint }): JSX.Element {
  return <path class="play-cross" d={`M${at.x - 14} ${at.y}h28m-14 -14v28`} />;
}

export function Board(props: MarkProps): JSX.Element {
  const { sitting, pointing, ground } = props;
  const frame = useRef<HTMLDivElement>(null);
  const sheet = useRef<HTMLDivElement>(null);
  const cursor = useSignal<TablePoint | null>(null);
  const { viewBox, corner, size, style, address } = useMemo(() => readPicture(ground.picture), [ground]);
  const camera = useMemo(
    () =>
      new Camera(size, ({ x, y }, scale) => {
        sheet.current?.style.setProperty("transform", `translate(${x}px, ${y}px) scale(${scale})`);
        sheet.current?.style.setProperty("--per-pixel", `${1 / scale}`);
      }),
    [size],
  );

  const tablePoint = ({ x, y }: TablePoint): TablePoint => onTable(ground, { x: x + corner.x, y: y + corner.y });
  const show = (point: TablePoint): void => {
    const { x, y } = inPicture(ground, point);
    camera.bringIntoView({ x: x - corner.x, y: y - corner.y });
  };
  const pixels = (count: number): number => count / camera.scale / ground.scale;
  const units = () => sitting.position.peek()?.units ?? [];
  const choice = () => {
    const question = sitting.question.peek();
    return question?.kind === "choice" ? question : null;
  };

  function tap(at: TablePoint): void {
    const near = unitNear(ground, units(), at, pixels(REACH), choice()?.options.map(({ unit }) => unit) ?? []);
    // A move may end in a cell that has units in it already.
    const asksForCell = ground.cell > 0 && choice()?.of === "point";
    pointing.tap(at, near?.id ?? null, near !== null && near.gap < pixels(2) && !asksForCell);
  }

  function startDrag(from: TablePoint): Drag | null {
    if (pointing.isMeasuring.peek()) {
      const move = (to: TablePoint): void => {
        pointing.ruler.value = { from, to: tablePoint(to) };
      };
      return { move, drop: move, cancel: () => {} };
    }
    const unit = unitNear(ground, units(), from, pixels(REACH), [
      choice()?.unit_id ?? null,
      pointing.selected.peek(),
    ])?.id;
    const start = placeOf(units()[unit ?? -1]);
    if (unit === undefined || start === null || !pointing.mayDrag(unit)) return null;
    const follow = (to: TablePoint, isDropped: boolean): Promise<void> => {
      const { x, y } = tablePoint(to);
      return pointing.drag(unit, { x: start.x + x - from.x, y: start.y + y - from.y }, isDropped);
    };
    // Moves that come while the engine is answering are passed over, so that the counter keeps up with the finger.
    let isAsking = false;
    const move = async (to: TablePoint): Promise<void> => {
      if (isAsking) return;
      isAsking = true;
      await follow(to, false);
      isAsking = false;
    };
    return { move, drop: (at) => follow(at, true), cancel: () => pointing.clear() };
  }

  function type(event: KeyboardEvent): void {
    const arrow = ARROWS[event.key];
    const at =
      cursor.value ?? placeOf(units()[choice()?.unit_id ?? -1]) ?? tablePoint({ x: size.x / 2, y: size.y / 2 });
    const length = ground.cell || ground.step * (event.shiftKey ? 6 : 1);
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    if (arrow) {
      cursor.value = { x: at.x + arrow.x * length, y: at.y + arrow.y * length };
      show(cursor.value);
    } else if (event.key === " ") tap(at);
    else if (event.key === "Enter") {
      const entry = pointing.proposal.peek()?.entry;
      if (entry) pointing.enter(entry);
      else tap(at);
    } else if (event.key === "+" || event.key === "=") camera.magnify(ZOOM_STEP);
    else if (event.key === "-") camera.magnify(1 / ZOOM_STEP);
    else return;
    if (arrow && choice()?.of === "point" && !pointing.isMeasuring.peek() && cursor.value)
      pointing.tap(cursor.value, null, false);
    event.preventDefault();
  }

  useLayoutEffect(() => {
    const element = frame.current as HTMLDivElement;
    const listening = new AbortController();
    const resizing = new ResizeObserver(() => camera.resize(element.clientWidth, element.clientHeight));
    resizing.observe(element);
    followPointers(
      element,
      camera,
      { tap: (at) => tap(tablePoint(at)), startDrag: (from) => startDrag(tablePoint(from)) },
      listening.signal,
    );
    return () => {
      listening.abort();
      resizing.disconnect();
    };
  }, [camera]);

  useSignalEffect(() => {
    const question = sitting.question.value;
    const acting = question?.kind === "choice" ? question.unit_id : null;
    const watched = sitting.isShowing.value ? sitting.lines.value.at(-1)?.unit : acting;
    const at = placeOf(units()[watched ?? -1]);
    cursor.value = null;
    if (at) show(at);
  });

  const toggleRuler = (): void => {
    pointing.isMeasuring.value = !pointing.isMeasuring.value;
    pointing.ruler.value = null;
  };
  return (
    <div class="play-board">
      <style>{style}</style>
      <div
        ref={frame}
        class="play-frame"
        role="application"
        // biome-ignore lint/a11y/noNoninteractiveTabindex: the map takes keys of its own.
        tabIndex={0}
        aria-label="The table. The arrow keys move a cross, Space points, Enter confirms, and plus and minus zoom."
        onKeyDown={type}
      >
        <div ref={sheet} class="play-sheet" style={{ width: `${size.x}px`, height: `${size.y}px` }}>
          <img src={address} alt="" draggable={false} />
          <svg viewBox={viewBox} aria-hidden="true">
            <Places {...props} />
            <Reach {...props} />
            <Counters {...props} />
            <Intent {...props} />
            {cursor.value && <Cross at={inPicture(ground, cursor.value)} />}
          </svg>
        </div>
      </div>
      <div class="play-tools">
        <Button icon={Ruler} label="Ruler" aria-pressed={pointing.isMeasuring.value} onClick={toggleRuler} />
        <Button icon={ZoomIn} label="Zoom in" onClick={() => camera.magnify(ZOOM_STEP)} />
        <Button icon={ZoomOut} label="Zoom out" class="play-roomy" onClick={() => camera.magnify(1 / ZOOM_STEP)} />
        <Button icon={Maximize} label="The whole table" onClick={() => camera.showAll()} />
      </div>
    </div>
  );
}
