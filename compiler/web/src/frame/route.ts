// The address after "#" names the screen and the project, so that reloading and going back both work.
import { signal } from "@preact/signals";
import { projectId } from "../project/store";

export interface Route {
  screen: string;
  /** What follows the screen, as in "#manual/tutorial". */
  steps: readonly string[];
  project: string | null;
}

function readRoute(): Route {
  const [path = "", query = ""] = location.hash.slice(1).split("?");
  const [screen, ...steps] = path.split("/");
  return { screen: screen || "start", steps, project: new URLSearchParams(query).get("project") };
}

export const route = signal(readRoute());

addEventListener("hashchange", () => {
  route.value = readRoute();
});

export function addressOf(path: string, project: string | null = projectId.value): string {
  return `#${path}${project === null ? "" : `?project=${project}`}`;
}

/** Shows a screen, such as "odds" or "manual/variants". */
export function goTo(path: string, { replaces = false } = {}): void {
  const address = addressOf(path);
  if (replaces) location.replace(address);
  else location.hash = address;
  route.value = readRoute();
}
