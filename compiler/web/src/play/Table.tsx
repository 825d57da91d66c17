// A game in hand: the map, and beside or below it the question, the report and the forces.
import { useSignalEffect } from "@preact/signals";
import { Ellipsis, EyeOff, Undo2 } from "lucide-preact";
import type { JSX } from "preact";
import { useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import { Busy, Button, Empty, Menu, type MenuItem, Tabs } from "../ui";
import { Asking } from "./Asking";
import { Board } from "./Board";
import { Forces, Hands } from "./Forces";
import { Messages } from "./Messages";
import { Pointing } from "./pointing";
import { coversTable } from "./preferences";
import { News, Report } from "./Report";
import { Resolver } from "./Resolver";
import { isShared, type Sitting } from "./sitting";

type TabId = "now" | "report" | "forces";

export function Table({ sitting, menu }: { sitting: Sitting; menu: readonly (MenuItem | false)[] }): JSX.Element {
  const pointing = useMemo(() => new Pointing(sitting), [sitting]);
  const [tab, setTab] = useState<TabId>("now");
  const [holder, setHolder] = useState<number | null>(null);
  const asking = useRef<HTMLDivElement>(null);
  // To scroll lays the page out at once, even if it is at the top already.
  const isScrolled = useRef(false);
  const noteScroll = (): void => {
    isScrolled.current = asking.current?.scrollTop !== 0;
  };
  const scrollToTop = (): void => {
    if (isScrolled.current) asking.current?.scrollTo(0, 0);
  };
  const [position, question] = [sitting.position.value, sitting.question.value];

  useSignalEffect(() => {
    if (pointing.selected.value === null && !pointing.proposal.value && !pointing.wanted.value) return;
    setTab("now");
    scrollToTop();
  });
  // The button that was pressed has gone, and the keyboard would go back to the top of the page.
  useLayoutEffect(() => {
    if (question?.kind !== "procedure") scrollToTop();
    if (document.activeElement === document.body) asking.current?.focus({ preventScroll: true });
  }, [question]);

  if (position === null)
    return (
      <div class="page">
        <Messages lead="The game cannot go on." messages={sitting.faults.value} />
        {sitting.activity.value === null ? (
          <Menu icon={Ellipsis} label="Game" items={menu} />
        ) : (
          <Busy label="Setting out the table" />
        )}
      </div>
    );

  const asked = question?.kind === "choice" ? question.side_id : holder;
  const chooser = position.has_secrets ? (position.viewer ?? holder) : asked;
  const isCovered = isShared(position) && (position.has_secrets || (position.mode === "play" && coversTable.value));
  const next = position.sides[chooser ?? -1];
  const takeOver = (): void => {
    pointing.clear();
    setTab("now");
    setHolder(chooser);
  };
  if (isCovered && next && chooser !== holder)
    return (
      <Empty icon={EyeOff} title={`Pass the device to ${next.name}`}>
        <Button kind="primary" onClick={takeOver}>
          Show the table
        </Button>
      </Empty>
    );

  const table = { sitting, pointing, position };
  const ground = position.mode === "resolver" ? null : sitting.ground;
  const canUndo = position.can_undo && sitting.activity.value === null;
  const turn =
    position.turn === 0 ? "Set-up" : `Turn ${position.turn}${position.last_turn ? `/${position.last_turn}` : ""}`;
  const tabs = [
    { id: "now", title: turn },
    { id: "report", title: "Report" },
    { id: "forces", title: "Forces" },
  ] as const;
  const type = (event: KeyboardEvent): void => {
    if (event.target instanceof HTMLInputElement) return;
    if (event.key === "Escape") pointing.clear();
    if (event.key === "z" && (event.ctrlKey || event.metaKey) && canUndo) pointing.enter("undo");
  };
  return (
    // biome-ignore lint/a11y/noStaticElementInteractions: these keys work from any control within.
    <div class={`play-table ${ground ? "" : "mapless"}`} data-busy={sitting.activity.value !== null} onKeyDown={type}>
      {ground && <Board sitting={sitting} pointing={pointing} ground={ground} />}
      <div class="play-panel">
        <div class="play-bar">
          <Tabs<TabId> label="The game" tabs={tabs} value={tab} onChange={setTab} />
          <Button kind="quiet" icon={Undo2} label="Undo" disabled={!canUndo} onClick={() => pointing.enter("undo")} />
          <Menu icon={Ellipsis} label="Game" items={menu} />
        </div>
        <div class="play-now" hidden={tab !== "now"}>
          <News sitting={sitting} position={position} />
          <div ref={asking} class="play-asking" tabIndex={-1} onScroll={noteScroll}>
            <Asking {...table} />
            <Hands hands={position.sides[position.viewer ?? -1]?.hands ?? []} />
            {position.mode === "resolver" && <Resolver {...table} />}
          </div>
        </div>
        {tab === "report" && <Report sitting={sitting} position={position} />}
        {tab === "forces" && <Forces {...table} />}
      </div>
    </div>
  );
}
