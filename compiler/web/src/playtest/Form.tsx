import { Play } from "lucide-preact";
import type { JSX } from "preact";
import { GivenList } from "../offer/GivenList";
import { type Offer, settingsOf } from "../offer/offer";
import { canBeSwept, SWEEP_HINT, sweptValues } from "../offer/values";
import { Button, Select, TextField } from "../ui";
import { AMOUNTS, form, hasPlansToCompare, play, type Seat, seatOf, type Trial, trialOf } from "./run";

const MOST_SWEEPS = 3;

const TRIALS: { value: Trial; label: string; hint?: string }[] = [
  { value: "one", label: "Is it balanced?" },
  { value: "plans", label: "Which plan is best?", hint: "Every plan meets every other." },
  {
    value: "skill",
    label: "Does skill decide it?",
    hint: "Each side plays by chance, by the tactics and by thinking ahead. In a large battle this can take an hour.",
  },
];

function SeatFields({ offer, side }: { offer: Offer; side: string }): JSX.Element {
  const seat = seatOf(offer, side);
  const change = (parts: Partial<Seat>): void =>
    form.change({ seats: new Map(form.value.seats).set(side, { ...seat, ...parts }) });
  const [usual, ...others] = offer.tactics;
  const players = [
    { value: "tactics", label: usual ? `Tactics: ${usual.name}` : "Any move, by chance" },
    ...others.map(({ name }) => ({ value: name, label: `Tactics: ${name}` })),
    { value: "search", label: "Thinking ahead (slow)" },
    ...(usual ? [{ value: "random", label: "Any move, by chance" }] : []),
  ];
  const plans = offer.plans.filter((plan) => plan.side === side).map(({ name }) => name);
  const usualPlan = { value: "", label: seat.player === "random" ? "No plan" : `The usual: ${plans[0]}` };
  const otherPlans = seat.player === "random" ? plans : [...plans.slice(1), { value: "none", label: "No plan" }];
  return (
    <>
      <Select
        label={`Who plays ${side}`}
        hint={seat.player === "search" && "A game can take many seconds, so start with 10."}
        options={players}
        value={seat.player}
        onChange={(player) => change({ player, plan: "" })}
      />
      {plans.length > 0 && trialOf(offer) === "one" && (
        <Select
          label={`Plan for ${side}`}
          options={[usualPlan, ...otherPlans]}
          value={seat.plan}
          onChange={(plan) => change({ plan })}
        />
      )}
    </>
  );
}

export function Form({ offer }: { offer: Offer }): JSX.Element {
  const { amount, seed, sweeps } = form.value;
  const seedFault = /^\d{1,15}$/.test(seed.trim()) ? null : "Give a whole number, such as 2.";
  const trial = trialOf(offer);
  const submit = (event: Event): void => {
    event.preventDefault();
    play(offer);
  };
  return (
    <form class="card stack playtest-form" aria-label="What to play" onSubmit={submit}>
      <Select<Trial>
        label="The question"
        options={TRIALS.filter(({ value }) => value !== "plans" || hasPlansToCompare(offer))}
        hint={TRIALS.find(({ value }) => value === trial)?.hint}
        value={trial}
        onChange={(value) => form.change({ trial: value })}
      />
      {trial !== "skill" && (
        <>
          <Select
            label="How many"
            options={AMOUNTS}
            value={amount}
            onChange={(value) => form.change({ amount: value })}
          />
          {offer.sides.map(({ name }) => (
            <SeatFields key={name} offer={offer} side={name} />
          ))}
        </>
      )}
      {trial === "one" && (
        <GivenList
          list={sweeps}
          onChange={(list) => form.change({ sweeps: list })}
          quantities={settingsOf(offer).filter(canBeSwept)}
          labels={["Try each value of", "And of"]}
          most={MOST_SWEEPS}
          adding={sweeps.length === 0 ? "Try a setting at several values" : "Try another setting too"}
          start={(setting) => ({ name: setting.name, value: sweptValues(offer, setting) })}
          field={(_, value, onChange) => (
            <TextField label="Values" hint={SWEEP_HINT} value={value} onChange={onChange} />
          )}
        />
      )}
      <details class="answers-more">
        <summary>Other dice</summary>
        <TextField
          label="Seed"
          hint="The same number always gives the same games."
          inputMode="numeric"
          fault={seedFault}
          value={seed}
          onChange={(value) => form.change({ seed: value })}
        />
      </details>
      <Button type="submit" kind="primary" icon={Play} disabled={seedFault !== null}>
        Play the games
      </Button>
    </form>
  );
}
