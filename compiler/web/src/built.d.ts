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

/** A playable page with no scenario. */
declare module "built:playable" {
  const page: string;
  export default page;
}

declare module "*.svg" {
  const address: string;
  export default address;
}

declare module "*.css";
