/** Work that may take long. It shows how long it has run, can be stopped, and says why it failed. */

import { Client, Stopped } from "../engine/client";
import { button, element, fill } from "./dom";
import { messageOf } from "./notice";

/** Work that ends sooner shows nothing, so that the page does not flicker. */
const QUIET_MS = 200;

type Work = (client: Client) => Promise<void>;

export class Task {
  readonly #client: Client;
  readonly #words = element("span");
  readonly #bar = element("progress");
  #timer: number | undefined;
  #runs = 0;

  /** It shows itself in `place`, with words such as "Solving". */
  constructor(
    private readonly place: HTMLElement,
    private readonly doing: string,
    keepsWorker = false,
  ) {
    this.#client = new Client(keepsWorker);
    this.#bar.ariaLabel = doing;
    place.classList.add("task");
  }

  get isRunning(): boolean {
    return this.#timer !== undefined;
  }

  /** Starts `work`, in place of any that is running. */
  start(work: Work): void {
    this.cancel();
    const run = this.#runs;
    this.#showProgress();
    const end = (...children: Node[]): void => {
      if (run !== this.#runs) return;
      this.#stopTimer();
      fill(this.place, ...children);
    };
    work(this.#client).then(
      () => end(),
      (error: unknown) => {
        const again = button("Start again", () => this.start(work), "small");
        if (error instanceof Stopped) end(element("span", {}, `${this.doing} was stopped.`), again);
        else end(element("span", { className: "error", role: "alert" }, messageOf(error)));
      },
    );
  }

  /** Ends any work without a word. */
  cancel(): void {
    this.#runs++;
    this.#client.stop();
    this.#stopTimer();
    fill(this.place);
  }

  /** Says how much of the work is done, from 0 to 1, and what it is doing now. */
  report(share: number, doing: string): void {
    this.#bar.value = share;
    this.#words.textContent = doing;
  }

  #stopTimer(): void {
    clearInterval(this.#timer);
    this.#timer = undefined;
  }

  #showProgress(): void {
    const [start, time] = [performance.now(), element("span", { className: "elapsed" })];
    this.#bar.removeAttribute("value");
    this.#words.textContent = this.doing;
    this.#timer = window.setInterval(() => {
      time.textContent = `${Math.floor((performance.now() - start) / 1000)} s`;
      if (time.isConnected) return;
      fill(
        this.place,
        this.#words,
        this.#bar,
        time,
        button("Stop", () => this.#client.stop(), "small"),
      );
    }, QUIET_MS);
  }
}
