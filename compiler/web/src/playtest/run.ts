// The run that is going on or was last made. It carries on while the screen is left.
import { effect } from "@preact/signals";
import type { Progress, Result, Rules, SimRequest } from "../engine";
import { engine, files, projectId, rules, type Texts } from "../frame";
import { type Offer, settingsOf } from "../offer/offer";
import { screenState } from "../offer/state";
import { type Given, sweepText } from "../offer/values";
import { isSame } from "../project/project";
import type { Combination, Study } from "./results";

export const AMOUNTS = [
  { value: "10", label: "10 games", count: 10 },
  { value: "100", label: "100 games", count: 100 },
  { value: "1000", label: "1,000 games", count: 1000 },
  { value: "10000", label: "10,000 games", count: 10_000 },
  { value: "100000", label: "100,000 games", count: 100_000 },
  { value: "1000000", label: "1,000,000 games", count: 1_000_000 },
  { value: "3%", label: "Until it is known to within 3%", margin: 0.03 },
  { value: "1%", label: "Until it is known to within 1%", margin: 0.01 },
];

export interface Seat {
  player: string;
  /** Empty for the usual one. */
  plan: string;
}

export type Trial = "one" | "plans" | "skill";

export const form = screenState({
  trial: "one" as Trial,
  amount: "1000",
  seed: "1",
  seats: new Map<string, Seat>(),
  sweeps: [] as readonly Given[],
});

export interface Run {
  request: SimRequest;
  files: Texts;
  /** The rules that were in force, before a sweep took any setting for itself. */
  rules: SimRequest["rules"];
  sides: Offer["sides"];
  control: AbortController;
}

export const playtest = screenState({
  run: null as Run | null,
  progress: null as Progress | null,
  result: null as Result | null,
});

let running: AbortController | undefined;
effect(() => {
  projectId.value;
  running?.abort();
});

const COMPUTERS = ["tactics", "search", "random"];

/** What was picked for a side, so far as the rules still have it. */
export function seatOf(offer: Offer, side: string): Seat {
  const { player = "", plan = "" } = form.value.seats.get(side) ?? {};
  const plans = offer.plans.filter((other) => other.side === side).map(({ name }) => name);
  return {
    player: [...COMPUTERS, ...offer.tactics.map(({ name }) => name)].includes(player) ? player : "tactics",
    plan: plans.length > 0 && [...plans, "none"].includes(plan) ? plan : "",
  };
}

export const hasPlansToCompare = ({ plans }: Offer): boolean =>
  new Set(plans.map(({ side }) => side)).size < plans.length;

/** What was picked, so far as the rules still allow it. */
export const trialOf = (offer: Offer): Trial =>
  form.value.trial === "plans" && !hasPlansToCompare(offer) ? "one" : form.value.trial;

const playersText = (names: readonly string[]): string =>
  names.map((name) => `"${name.replaceAll('"', '""')}"`).join(",");

function requestOf(offer: Offer): SimRequest {
  const { amount, sweeps } = form.value;
  const seed = form.value.seed.trim();
  const { count, margin } = AMOUNTS.find(({ value }) => value === amount) ?? {};
  const seats = offer.sides.map(({ name }) => seatOf(offer, name));
  const shared = { rules: rules.value, formats: ["json", "csv", "html"] as const };
  switch (trialOf(offer)) {
    case "skill":
      return { ...shared, games: { seed }, comparesSkill: true };
    case "plans": {
      const players = playersText(seats.map(({ player }) => player));
      return { ...shared, games: { count, seed, players }, margin, comparesPlans: true };
    }
    case "one": {
      const players = playersText(seats.map(({ player, plan }) => (plan === "" ? player : `${player}+${plan}`)));
      const isSwept = (setting: string): boolean => sweeps.some(({ name }) => setting.startsWith(`${name}=`));
      return {
        ...shared,
        rules: { ...rules.value, settings: rules.value.settings.filter((setting) => !isSwept(setting)) },
        games: { count, seed, players },
        margin,
        sweeps: sweeps.map((sweep) => sweepText(offer, settingsOf(offer), sweep)),
      };
    }
  }
}

/** All that it takes to play the games of one row again. */
export interface Match {
  rules: Rules;
  players: string | undefined;
  seed: string;
  files: Texts;
}

export function matchOf({ request: { rules, games }, files }: Run, study?: Study, row?: Combination): Match {
  const match = { rules, players: games?.players, seed: `${games?.seed}`, files };
  if (row === undefined) return match;
  if (study?.compares) return { ...match, players: playersText(row.sides.map(({ player }) => player)) };
  const swept = Object.entries(row.settings).map(([name, value]) => `${name}=${value}`);
  return { ...match, rules: { ...rules, settings: [...(rules.settings ?? []), ...swept] } };
}

export async function play(offer: Offer): Promise<void> {
  running?.abort();
  running = new AbortController();
  const run = {
    request: requestOf(offer),
    files: files.value,
    rules: rules.value,
    sides: offer.sides,
    control: running,
  };
  const report = (parts: { progress?: Progress; result?: Result }): void => {
    if (playtest.value.run === run) playtest.change(parts);
  };
  playtest.change({ run, progress: null, result: null });
  const onProgress = (progress: Progress): void => report({ progress });
  report({ result: await engine.simulate(run.request, { files: run.files, signal: run.control.signal, onProgress }) });
}

export const isOutOfDate = (run: Run): boolean => !isSame(run.files, files.value) || !isSame(run.rules, rules.value);
