/** A shipped scenario, as the gallery shows it. */
export interface Game {
  /** Its file's name, such as "weehawken.rules". */
  file: string;
  text: string;
  title: string;
  /** The title of its rules. */
  rules: string;
  /** The start of its briefing. */
  summary: string;
  /** SVG. */
  map: string;
}
