// How this person likes the table. They are kept in the browser if it allows, and no game depends on them.
import { effect, type Signal, signal } from "@preact/signals";

function preference(name: string): Signal<boolean> {
  const key = `ramrod.play.${name}`;
  const isOn = signal(false);
  const orForget = (use: () => void): void => {
    try {
      use();
    } catch (error) {
      console.warn(error);
    }
  };
  orForget(() => {
    isOn.value = localStorage.getItem(key) !== null;
  });
  effect(() => {
    const isWanted = isOn.value;
    orForget(() => (isWanted ? localStorage.setItem(key, "yes") : localStorage.removeItem(key)));
  });
  return isOn;
}

export const skipsComputer = preference("skips");
export const coversTable = preference("covers");
