// What tools/build.ts makes for the page.
declare module "built:registrations";

declare module "built:gallery" {
  const games: readonly import("./start/game").Game[];
  export default games;
}

declare module "built:manual" {
  const pages: readonly import("./manual/page").ManualPage[];
  export default pages;
}

/** A playable page with no scenario, in two parts between which the packed WebAssembly goes, and what it leaves out. */
declare module "built:playable" {
  const blank: { parts: readonly string[]; unused: readonly import("./engine/zeros").Stretch[] };
  export default blank;
}

declare module "*.svg" {
  const address: string;
  export default address;
}

declare module "*.css";
