// The native command, which the package must agree with.
import { spawnSync } from "node:child_process";
import { mkdtempSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";

export const scratch = () => mkdtempSync(resolve("scratch-"));

export function command(words, input) {
  return spawnSync(process.env.WAYMARK_COMMAND, words, { input, encoding: "utf8" });
}

/** The digest and history hash of a save or an export, which must pass every check. */
export function identity(save) {
  const { status, stdout, stderr } = command(["verify", save, "--json"]);
  if (status !== 0) throw new Error(stdout + stderr);
  const { digest, summary } = JSON.parse(stdout);
  return { digest, hash: summary.history_hash };
}

export function written(bytes) {
  const file = join(scratch(), "file");
  writeFileSync(file, bytes);
  return file;
}

/** The path of a one-file save that the command has played. */
export function recorded(rules, actions) {
  const save = join(scratch(), "native.waymark");
  const lines = actions.map((action) => JSON.stringify(action)).join("\n");
  command(["record", save, "--store", "file", "--rules", written(JSON.stringify(rules)), "--keep-going", "-"], lines);
  return save;
}
