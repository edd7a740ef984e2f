/** Loads the compiled module: at first without its rarely used code, and whole once that is needed. */

import firstAddress from "../../pkg/first.wasm?url";
import restAddress from "../../pkg/rest.wasm?url";
import { fetchOwn } from "../files";

export interface Loaded {
  module: WebAssembly.Module;
  isWhole: boolean;
}

const firstBytes = bytesOf(firstAddress);
const first = firstBytes.then(async (bytes) => ({
  module: await WebAssembly.compile(bytes),
  isWhole: false,
}));
let loading: Promise<Loaded> | undefined;
let whole: Loaded | undefined;
let announceWhole: () => void;

/** Settles once the whole module is in use, which may be never. */
export const wholeIsLoaded = new Promise<void>((resolve) => (announceWhole = resolve));

async function bytesOf(address: string): Promise<Uint8Array<ArrayBuffer>> {
  return new Uint8Array(await (await fetchOwn(address)).arrayBuffer());
}

/** The most that has been loaded so far. */
export async function currentModule(): Promise<Loaded> {
  return whole ?? first;
}

export async function loadWholeModule(): Promise<void> {
  loading ??= Promise.all([firstBytes, bytesOf(restAddress)]).then(async ([start, rest]) => ({
    module: await WebAssembly.compile(await patched(start, rest)),
    isWhole: true,
  }));
  // A download that has failed is tried again by the next request.
  whole = await loading.catch((error: unknown) => {
    loading = undefined;
    throw error;
  });
  announceWhole();
}

/** `bind/src/split.rs` describes the patch. */
function patched(start: Uint8Array<ArrayBuffer>, patch: Uint8Array<ArrayBuffer>): Promise<ArrayBuffer> {
  const numbers = new DataView(patch.buffer);
  const pieces: Uint8Array<ArrayBuffer>[] = [];
  for (let from = 0, at = 0; at < patch.length;) {
    const next = (): number => numbers.getUint32((at += 4) - 4, true);
    const [copied, skipped, taken] = [next(), next(), next()];
    pieces.push(start.subarray(from, from + copied), patch.subarray(at, at + taken));
    from += copied + skipped;
    at += taken;
  }
  return new Blob(pieces).arrayBuffer();
}
