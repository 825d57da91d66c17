/** Moves the focus among a container's buttons by two arrow keys, Home and End, and gives the one reached. */
export function moveFocus(event: KeyboardEvent, back: string, forward: string): HTMLElement | undefined {
  const buttons = [...(event.currentTarget as HTMLElement).querySelectorAll<HTMLElement>("button")];
  const at = buttons.indexOf(document.activeElement as HTMLElement);
  const index = { [back]: at - 1, [forward]: (at + 1) % buttons.length, Home: 0, End: -1 }[event.key];
  if (index === undefined) return undefined;
  event.preventDefault();
  buttons.at(index)?.focus();
  return buttons.at(index);
}
