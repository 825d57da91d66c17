import "./ui";
import "built:registrations";
import { render } from "preact";
import { App } from "./frame/App";

render(<App />, document.body);

// From a host, the files beside the page let it be installed and work offline.
if (location.protocol.startsWith("http")) {
  document.head.append(Object.assign(document.createElement("link"), { rel: "manifest", href: "manifest.json" }));
  navigator.serviceWorker?.register("offline.js").catch(console.warn);
}
