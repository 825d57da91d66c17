import { type Engine, startEngine } from "../engine";
import { shippedFiles } from "../project/store";

/** The page's one engine. */
export const engine: Engine = startEngine();

engine.shippedFiles().then((texts) => {
  shippedFiles.value = texts;
});
