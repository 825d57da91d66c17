import { effect, signal } from "@preact/signals";
import { projectId } from "../frame";

export interface ScreenState<State> {
  readonly value: State;
  change(parts: Partial<State>): void;
}

/** What a screen remembers while it is left, until another project is opened. */
export function screenState<State extends object>(fresh: State): ScreenState<State> {
  const state = signal(fresh);
  effect(() => {
    projectId.value;
    state.value = fresh;
  });
  return {
    get value() {
      return state.value;
    },
    change(parts) {
      state.value = { ...state.peek(), ...parts };
    },
  };
}
