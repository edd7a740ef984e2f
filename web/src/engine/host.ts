/** What the compiled module calls in its worker. */

import type { Reply } from "./protocol";

export function reply(kind: Reply["kind"], text: string): void {
  postMessage({ kind, text } satisfies Reply);
}

export function progress(json: string): void {
  reply("progress", json);
}

export function panicked(message: string): void {
  reply("crash", message);
}
