/**
 * Sends requests to workers. A static host cannot let the page share memory with a worker, so there is no
 * flag that a search could watch. It is stopped by ending its worker.
 */

import { currentModule, loadWholeModule, type Loaded } from "./module";
import type { Answer, Job, Options, Progress, Reply, WorkerRequest } from "./protocol";

const MOST_IDLE = 3;

/** The error of a request that was stopped, or replaced by a newer one. */
export class Stopped extends Error {}

export interface Extras<J extends Job> {
  /** It may still be on its way, and the request can be stopped meanwhile. */
  file?: Blob | Promise<Blob>;
  onProgress?: (update: Progress<J>) => void;
}

interface Pooled {
  worker: Worker;
  /** The module that it runs, once it has been sent one. */
  loaded?: Loaded;
}

const idle: Pooled[] = [];

function start(): Pooled {
  const pooled = { worker: new Worker(new URL("./worker.ts", import.meta.url), { type: "module" }) };
  // One whose script has failed to load would never reply.
  pooled.worker.onerror = () => idle.splice(0, idle.length, ...idle.filter((other) => other !== pooled));
  return pooled;
}

/** The worker that was last used, whose code is warm. A spare starts meanwhile, since that takes a moment. */
function takeWorker(loaded: Loaded): Pooled {
  const pooled = idle.pop() ?? start();
  if (idle.length === 0) idle.push(start());
  if ((pooled.loaded ??= loaded) === loaded) return pooled;
  pooled.worker.terminate();
  return takeWorker(loaded);
}

/** Runs one request at a time: a new one stops the last. */
export class Client {
  #kept: Pooled | undefined;
  #running: AbortController | undefined;

  /** One that `keepsWorker` always uses the same worker, in which the module has cached its last steps. */
  constructor(private readonly keepsWorker = false) {}

  stop(): void {
    this.#running?.abort(new Stopped());
  }

  async ask<J extends Job>(job: J, options: Options<J>, extras: Extras<J> = {}): Promise<Answer<J>> {
    this.stop();
    const { signal } = (this.#running = new AbortController());
    const message = { request: JSON.stringify({ job, ...options }), file: await extras.file };
    for (;;) {
      const loaded = await currentModule();
      signal.throwIfAborted();
      const { kind, text } = await this.#send(loaded, message, extras, signal);
      signal.throwIfAborted();
      if (kind === "answer") return JSON.parse(text) as Answer<J>;
      if (kind === "refusal") throw new Error(text);
      if (loaded.isWhole) throw new Error(crashMessage(text));
      // The first part of the module traps wherever it lacks code.
      await loadWholeModule();
    }
  }

  #send<J extends Job>(
    loaded: Loaded,
    message: Omit<WorkerRequest, "module">,
    extras: Extras<J>,
    signal: AbortSignal,
  ): Promise<Reply> {
    if (this.#kept?.loaded !== loaded) this.#kept?.worker.terminate();
    const pooled = this.#kept?.loaded === loaded ? this.#kept : takeWorker(loaded);
    const { worker } = pooled;
    this.#kept = undefined;
    return new Promise((resolve) => {
      const finish = (reply: Reply): void => {
        worker.onmessage = worker.onerror = signal.onabort = null;
        if (reply.kind !== "crash" && this.keepsWorker) this.#kept = pooled;
        else if (reply.kind !== "crash" && idle.length < MOST_IDLE) idle.push(pooled);
        else worker.terminate();
        resolve(reply);
      };
      signal.onabort = () => finish({ kind: "crash", text: "stopped" });
      worker.onerror = (event) =>
        finish({ kind: "crash", text: event.message || "the worker did not start" });
      worker.onmessage = ({ data }: MessageEvent<Reply>) => {
        if (data.kind === "progress") extras.onProgress?.(JSON.parse(data.text) as Progress<J>);
        else finish(data);
      };
      worker.postMessage({ module: loaded.module, ...message } satisfies WorkerRequest);
    });
  }
}

/** A panic sends its own message. A lack of memory is a bare trap. */
function crashMessage(cause: string): string {
  const reason = cause.includes("unreachable") ? "it ran out of memory" : cause;
  return `the solver stopped: ${reason}. Nothing that you entered is lost`;
}
