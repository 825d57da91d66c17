// The engine's hints are worded for the command line, where they may name flags and commands that a page lacks.
import type { Message } from "../engine";

/** By the error's name. */
const ADVICE: Readonly<Record<string, string>> = {
  "no-position":
    "Give the range, if there is a box for it. Or use “Add a condition” to say where each unit is (“at”), or pick units of the scenario.",
  "no-side": "Use “Add a condition” to give it a side, or pick a unit of the scenario.",
  "no-result": "Under “More choices”, say what to look at afterwards.",
};

const NAMES_A_COMMAND = /(^|\s)--\w|\bramrod \w/;

export function wordedForPage<Item extends Message>(message: Item): Item {
  const advice = message.isError ? ADVICE[message.name ?? ""] : undefined;
  const kept = message.remarks.filter(({ place, text }) => place !== null || !(advice || NAMES_A_COMMAND.test(text)));
  return { ...message, remarks: advice ? [...kept, { place: null, text: advice }] : kept };
}
