// Compiles crates/web to WebAssembly, and puts it in pkg/ with its JavaScript.

import { execFileSync } from "node:child_process";
import { join } from "node:path";

const TARGET = "wasm32-unknown-unknown";

function cargo(...words) {
  return execFileSync("cargo", words, { cwd: import.meta.dirname, stdio: ["ignore", "pipe", "inherit"] });
}

const folder = JSON.parse(cargo("metadata", "--format-version=1", "--no-deps")).target_directory;
cargo("build", "--locked", "--package=nonet-web", "--profile=web", `--target=${TARGET}`);
const module = join(folder, TARGET, "web", "nonet_web.wasm");
cargo("run", "--locked", "--manifest-path=bind/Cargo.toml", `--target-dir=${folder}`, "--", module, "pkg");
