/** A browser compiles each function when it is first called, which would delay a module's first answer. */

import { Client } from "./client";
import { wholeIsLoaded } from "./module";

const SAMPLE = "..4..6....21.4.....3.....2....7....49.7.....8.....16......5.2....3....4.5....893.";

/** The puzzle is never shown. All the workers share the code that this compiles. */
async function solveSample(): Promise<void> {
  const [client, file] = [new Client(), new Blob([SAMPLE])];
  const { document } = await client.ask("read", { input: { name: "sample" }, index: 0 }, { file });
  if (!document) return;
  await client.ask("describe", { document });
  await client.ask("solve", { document });
}

export async function warmUp(): Promise<void> {
  await solveSample();
  await wholeIsLoaded;
  await solveSample();
}
