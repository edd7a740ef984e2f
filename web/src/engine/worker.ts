/** Answers one request at a time, away from the page's thread. */

import { answer, initSync } from "../../pkg/nonet";
import { reply } from "./host";
import type { WorkerRequest } from "./protocol";

async function handle({ module, request, file }: WorkerRequest): Promise<void> {
  const bytes = new Uint8Array((await file?.arrayBuffer()) ?? new ArrayBuffer(0));
  initSync({ module });
  reply("answer", answer(request, bytes));
}

onmessage = ({ data }: MessageEvent<WorkerRequest>) => {
  handle(data).catch((error: unknown) => {
    // The module refuses with a plain `Error`. A trap, a full stack and a lack of memory are subclasses.
    const isRefusal = error instanceof Error && error.constructor === Error;
    reply(isRefusal ? "refusal" : "crash", error instanceof Error ? error.message : String(error));
  });
};
