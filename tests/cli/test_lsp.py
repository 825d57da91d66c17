"""ramrod lsp over real pipes."""

import json

from harness import RamrodTest


def framed(**message):
    text = json.dumps({"jsonrpc": "2.0", **message})
    return f"Content-Length: {len(text)}\r\n\r\n{text}"


class Pipe(RamrodTest):
    def test_a_session(self):
        self.write("my club/base.rules", "rules Base\nsetting reach: 2\n")
        uri = (self.folder / "my club/wet.rules").as_uri()
        document = {"uri": uri, "version": 1, "text": 'variant Wet of "base"\nchange setting raech: 1\n'}
        said = self.ramrod("lsp", stdin=framed(id=1, method="initialize", params={})
                           + framed(method="textDocument/didOpen", params={"textDocument": document})
                           + framed(id=2, method="shutdown") + framed(method="exit")).stdout
        started, published, stopped = (json.loads(part[part.index("{"):]) for part in said.split("Content-Length")[1:])
        self.assertTrue(started["result"]["capabilities"]["hoverProvider"])
        self.assertEqual(published["params"]["uri"], uri)
        self.assertIn('did you mean "reach"?', published["params"]["diagnostics"][0]["message"])
        self.assertIsNone(stopped["result"])

    def test_leaving_without_a_shutdown(self):
        self.ramrod("lsp", stdin=framed(method="exit"), status=1)
        self.ramrod("lsp", stdin="Content-Length: 50\r\n\r\n{", status=1)

    def test_a_damaged_header(self):
        self.assert_refused("Content-Length", "lsp", stdin="Content-Length: 99999999999\r\n\r\n")
