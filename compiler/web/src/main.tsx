import { render } from "preact";

render(<h1>Ramrod</h1>, document.body);
