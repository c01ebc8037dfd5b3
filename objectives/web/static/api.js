// Requests to our own routes. A failure is an Error whose message can be shown as it is.
import { h } from "./dom.js";

const root = new URL("../../", import.meta.url);

export async function request(action, body, signal) {
  let response;
  try {
    response = await fetch(new URL(action, root), { method: "POST", body, signal });
  } catch {
    throw new Error("The server cannot be reached. Nothing is lost: try again when it is back.");
  }
  if (response.ok) return response;
  const refusal = await response.json().catch(() => ({}));
  throw Object.assign(new Error(refusal.error ?? `The server could not do that (error ${response.status}).`), { refusal });
}

export const ask = async (action, asked) => (await request(action, JSON.stringify(asked))).json();

export function save(blob, name) {
  const href = URL.createObjectURL(blob);
  h("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60000);
}

// Makes a file and saves it. Lines of JSON report progress; the last names the file, whose bytes follow.
// Resolves to a warning for the user, or "".
export async function download(asked, progress, signal) {
  const reader = (await request("export", JSON.stringify(asked), signal)).body.getReader();
  const parts = [];
  let [pending, file] = [new Uint8Array(), null];
  for (let chunk; !(chunk = await reader.read()).done; ) {
    if (file) {
      parts.push(chunk.value);
      continue;
    }
    pending = new Uint8Array([...pending, ...chunk.value]);
    for (let end; !file && (end = pending.indexOf(10)) >= 0; pending = pending.subarray(end + 1)) {
      const message = JSON.parse(new TextDecoder().decode(pending.subarray(0, end)));
      if (message.error) throw new Error(message.error);
      if (message.name) file = message;
      else progress(message.progress);
    }
  }
  const blob = new Blob([pending, ...parts], { type: file?.mime });
  if (blob.size !== file?.size) throw new Error("The server stopped before the file was finished. Try again.");
  save(blob, file.name);
  return file.warning;
}
