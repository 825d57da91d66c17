import type { Contents } from "../project/project";

export interface Example extends Contents {
  /** The file that holds the block. */
  shown: string;
  title: string;
}

export interface ManualPage {
  /** Its file's name in docs, without the ending. */
  id: string;
  title: string;
  /** A link to another page has `data-page`, and a block of rules has its place in `examples` as `data-example`. */
  html: string;
  examples: Example[];
}
