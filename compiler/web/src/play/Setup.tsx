// Before a game: how it is to be played, and by whom.
import { ClipboardList, Dices, type LucideIcon, Swords } from "lucide-preact";
import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import type { Engine, PlayRequest, Result } from "../engine";
import type { Position, StepAnswer } from "../engine/play";
import { Busy, Button, Checkbox, Notice, Select } from "../ui";
import { Messages } from "./Messages";
import type { Scenario } from "./place";
import { coversTable } from "./preferences";
import { jsonIn } from "./sitting";

type Mode = Position["mode"];
type Named = { name: string };

/** The part of `show`'s answer that is used here. */
interface Offer {
  prose: string | null;
  is_scenario: boolean;
  sides: Named[];
  tactics: Named[];
}

const MODES: { mode: Mode; icon: LucideIcon; title: string; text: string }[] = [
  { mode: "play", icon: Swords, title: "Play on the map", text: "Against the computer, or someone beside you." },
  {
    mode: "umpire",
    icon: ClipboardList,
    title: "Umpire a real table",
    text: "Order whole groups, and put anything right.",
  },
  { mode: "resolver", icon: Dices, title: "Quick resolver", text: "No map: just the odds, the dice and the losses." },
];

const quoted = (name: string): string => `"${name.replaceAll('"', '""')}"`;

/** Only a game knows which plans are for which side, so one is begun and dropped. */
async function sidesOf(engine: Engine, { rules, files }: Scenario): Promise<Position["sides"]> {
  const { game } = await engine.play({ rules, players: "human" }, { files });
  const answer = game && jsonIn<StepAnswer>(await game.step({ formats: ["json"] }));
  game?.close();
  return answer?.position.sides ?? [];
}

function playersFor(offer: Offer, plans: readonly string[]): { value: string; label: string }[] {
  return [
    { value: "human", label: "A person" },
    ...offer.tactics.map(({ name }) => ({ value: quoted(name), label: `Computer, by the tactics “${name}”` })),
    ...plans.map((name) => ({ value: quoted(name), label: `Computer, by the plan “${name}”` })),
    { value: "search:16", label: "Computer, thinking a little" },
    { value: "search", label: "Computer, thinking" },
    { value: "search:4000", label: "Computer, thinking hard (slow)" },
    { value: "random", label: "Computer, at random" },
  ];
}

interface Props {
  engine: Engine;
  scenario: Scenario;
  start(request: PlayRequest): void;
}

export function Setup({ engine, scenario, start }: Props): JSX.Element {
  const [shown, setShown] = useState<{ result: Result; offer: Offer | null } | null>(null);
  const [mode, setMode] = useState<Mode>("play");
  const [picked, setPicked] = useState<Readonly<Record<string, string>>>({});
  const [ownDice, setOwnDice] = useState<boolean | null>(null);
  const [sides, setSides] = useState<Position["sides"]>([]);
  const { rules, files } = scenario;
  useEffect(() => {
    const control = new AbortController();
    engine.run("show", { rules, formats: ["json"] }, { files, signal: control.signal }).then((result) => {
      if (!control.signal.aborted) setShown({ result, offer: jsonIn<Offer>(result) });
    });
    sidesOf(engine, scenario).then((found) => control.signal.aborted || setSides(found));
    return () => control.abort();
  }, [rules, files]);

  if (shown === null) return <Busy label="Reading the scenario" />;
  const { offer, result } = shown;
  if (offer === null) return <Messages lead="The text has a mistake to put right first." messages={result.messages} />;
  if (!offer.is_scenario) return <Notice>These are rules. To play, you need a scenario that uses them.</Notice>;

  const seats = offer.sides.map(({ name }, index) => {
    const options = playersFor(offer, sides[index]?.plans ?? []);
    const usual = index === 0 || mode !== "play" ? "human" : (options[1]?.value ?? "random");
    return { name, options, player: mode === "resolver" ? "human" : (picked[name] ?? usual) };
  });
  const hasOwnDice = ownDice ?? mode !== "play";
  const players = seats.map(({ player }) => player).join(",") || "human";
  return (
    <div class="stack play-setup">
      {offer.prose && <p>{offer.prose}</p>}
      <div class="play-modes">
        {MODES.map((each) => (
          <Button key={each.mode} icon={each.icon} aria-pressed={each.mode === mode} onClick={() => setMode(each.mode)}>
            <span>
              {each.title} <small>{each.text}</small>
            </span>
          </Button>
        ))}
      </div>
      {mode !== "resolver" &&
        seats.map(({ name, options, player }) => (
          <Select
            key={name}
            label={name}
            options={options}
            value={player}
            onChange={(value) => setPicked({ ...picked, [name]: value })}
          />
        ))}
      <div>
        <Checkbox label="We throw our own dice" value={hasOwnDice} onChange={setOwnDice} />
        {mode === "play" && seats.filter(({ player }) => player === "human").length > 1 && (
          <Checkbox
            label="Cover the table while the device is passed"
            value={coversTable.value}
            onChange={(covers) => {
              coversTable.value = covers;
            }}
          />
        )}
      </div>
      <Button kind="primary" onClick={() => start({ rules, players, mode, dice: hasOwnDice ? "table" : "seeded" })}>
        Begin
      </Button>
    </div>
  );
}
