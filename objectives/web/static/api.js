// Requests to our own routes. A failure is an Error whose message can be shown as it is.
import { h } from "./dom.js";

const root = new URL("../../", import.meta.url);

export async function request(action, body) {
  let response;
  try {
    response = await fetch(new URL(action, root), { method: "POST", body });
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

export async function saveResponse(response) {
  save(await response.blob(), response.headers.get("Content-Disposition").match(/filename="(.+)"/)[1]);
  return response;
}

export const download = async (action, asked) => saveResponse(await request(action, JSON.stringify(asked)));
