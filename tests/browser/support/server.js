/** Runs the real binary on free ports, with a data file of its own. */

import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";

export const BINARY =
  process.env.BULLPEN ?? fileURLToPath(new URL("../../../target/debug/bullpen", import.meta.url));

/** In Python, because Node 20 has no SQLite. It ends when its input does. */
const HOLD_LOCK = `
import sqlite3, sys
data = sqlite3.connect(sys.argv[1])
data.execute("BEGIN IMMEDIATE")
print("locked", flush=True)
sys.stdin.read()
`;

export class Server {
  port = 0;
  #webPort = 0;
  #folder = mkdtempSync(join(tmpdir(), "bullpen-"));
  #data = join(this.#folder, "bullpen.db");
  #process;
  #unlock = () => {};

  get url() {
    return `http://127.0.0.1:${this.#webPort}`;
  }

  /** Starts it, after a kill on the same ports and data as before. */
  async start() {
    const options = {
      "--listen": `127.0.0.1:${this.port}`,
      "--web": `127.0.0.1:${this.#webPort}`,
      "--data": this.#data,
    };
    const stdio = ["ignore", "pipe", "inherit"];
    this.#process = spawn(BINARY, Object.entries(options).flat(), { stdio });
    await once(this.#process, "spawn");
    for await (const line of createInterface(this.#process.stdout)) {
      this.port = line.match(/^Listening on .*:(\d+)/)?.[1] ?? this.port;
      this.#webPort = line.match(/^Pages on .*:(\d+)/)?.[1] ?? this.#webPort;
      if (line.startsWith("To play")) return;
    }
    throw new Error(`${BINARY} ended before it was ready`);
  }

  /** Runs a subcommand on its data file, and gives all that it prints. */
  command(...words) {
    const { stdout, stderr } = spawnSync(BINARY, [...words, "--data", this.#data]);
    return `${stdout}${stderr}`;
  }

  /** Ends it as `kill -9` does. */
  async kill() {
    if (this.#process.kill("SIGKILL")) await once(this.#process, "exit");
  }

  /** Holds the data file's write lock, so that saving fails until the returned function is called. */
  async lockData() {
    const holder = spawn("python3", ["-c", HOLD_LOCK, this.#data], {
      stdio: ["pipe", "pipe", "inherit"],
    });
    this.#unlock = () => holder.stdin.end();
    for await (const _ of createInterface(holder.stdout)) return this.#unlock;
    throw new Error("the data file could not be locked");
  }

  async remove() {
    this.#unlock();
    await this.kill();
    rmSync(this.#folder, { recursive: true });
  }
}
