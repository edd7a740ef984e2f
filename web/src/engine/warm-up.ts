/** A browser compiles each function when it is first called, which would delay the first answer. */

import { Client } from "./client";

const SAMPLE = "..4..6....21.4.....3.....2....7....49.7.....8.....16......5.2....3....4.5....893.";

/** Reads and solves a puzzle that is never shown. All the workers share the code that this compiles. */
export async function warmUp(): Promise<void> {
  const [client, file] = [new Client(), new Blob([SAMPLE])];
  const { document } = await client.ask("read", { input: { name: "sample" }, index: 0 }, { file });
  if (document) await client.ask("solve", { document });
}
