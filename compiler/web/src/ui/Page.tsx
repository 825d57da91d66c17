import type { ComponentChildren, JSX, Ref } from "preact";

interface Props {
  title: string;
  /** One sentence on what the screen is for. */
  lead?: ComponentChildren;
  actions?: ComponentChildren;
  children: ComponentChildren;
}

/** The usual layout of a screen. */
export function Page({ title, lead, actions, children }: Props): JSX.Element {
  return (
    <div class="page">
      <header>
        <div>
          <h1>{title}</h1>
          {lead && <p class="faint">{lead}</p>}
        </div>
        {actions && <div class="row">{actions}</div>}
      </header>
      {children}
    </div>
  );
}

interface FrameProps {
  title: string;
  html: string;
  /** For a replay. The page then has no reach into the workshop, which in turn cannot print it. */
  runsScript?: boolean;
  frameRef?: Ref<HTMLIFrameElement>;
}

/** Shows a whole page that the engine made. */
export function PageFrame({ title, html, runsScript = false, frameRef }: FrameProps): JSX.Element {
  const sandbox = runsScript ? "allow-scripts" : "allow-same-origin allow-modals";
  return <iframe key={sandbox} ref={frameRef} class="page-frame" title={title} sandbox={sandbox} srcdoc={html} />;
}
