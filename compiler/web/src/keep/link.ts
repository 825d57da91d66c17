// A link holds a project after its "#", which a browser sends to no server.
import { contentsOf, newProject, type Project, Refusal } from "../project/project";
import { checkFileCount, checkFormat, contentsIn, FORMAT, jsonIn, MEGABYTE, textIn } from "./form";

const MOST_MEGABYTES = 4;
/** One piece can swell a thousand times before it is counted. */
const PIECE = 1024;

/** Text, compressed and written in the letters that an address may hold. */
export async function packed(text: string): Promise<string> {
  const plain = new Blob([text]);
  if (plain.size > MOST_MEGABYTES * MEGABYTE)
    throw new Refusal(`A link holds at most ${MOST_MEGABYTES} MB. Send a file instead.`);
  const bytes = await new Response(plain.stream().pipeThrough(new CompressionStream("deflate"))).arrayBuffer();
  const letters = btoa(Array.from(new Uint8Array(bytes), (byte) => String.fromCharCode(byte)).join(""));
  return letters.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
}

export async function unpacked(letters: string): Promise<string> {
  let text = "";
  try {
    const bytes = Uint8Array.from(atob(letters.replaceAll("-", "+").replaceAll("_", "/")), (letter) =>
      letter.charCodeAt(0),
    );
    let at = 0;
    const pieces = new ReadableStream<BufferSource>({
      pull: (stream) => {
        if (at < bytes.length) stream.enqueue(bytes.subarray(at, at + PIECE));
        else stream.close();
        at += PIECE;
      },
    });
    const reader = pieces
      .pipeThrough(new DecompressionStream("deflate"))
      .pipeThrough(new TextDecoderStream())
      .getReader();
    for (let piece = await reader.read(); !piece.done; piece = await reader.read()) {
      text += piece.value;
      if (text.length > MOST_MEGABYTES * MEGABYTE) throw new Refusal(`It holds more than ${MOST_MEGABYTES} MB.`);
    }
  } catch (error) {
    throw error instanceof Refusal
      ? error
      : new Refusal("It was cut short or changed on its way. Ask for it again, or for a zip.");
  }
  return text;
}

export async function linkTo(project: Project): Promise<string> {
  const letters = await packed(JSON.stringify({ name: project.name, ...contentsOf(project) }));
  return `${location.href.split("#")[0]}#link/${FORMAT}/${letters}`;
}

export async function projectInLink([format, letters = ""]: readonly string[]): Promise<Project> {
  checkFormat(Number(format));
  const fields = jsonIn(await unpacked(letters));
  const contents = contentsIn(fields);
  checkFileCount(Object.keys(contents.files).length);
  return newProject(textIn(fields.name).slice(0, 200), contents);
}
