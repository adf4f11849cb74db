// The script that the Godot addon's export plugin adds to the end of the engine's own, with a call of `start`.
import { type CopyIn, Page, type Settings } from "./page.js";

interface Host {
  /** Emscripten's factory, which the engine awaits before it starts the game. */
  Godot: (config: object) => Promise<{ copyToFS: CopyIn }>;
  WaymarkPage: Page;
}

/** Holds the game back until its saves have been fetched, so that opening one need not wait. */
export function start(settings: Settings): void {
  // Each of Godot's threads runs the engine's script too.
  if (typeof document === "undefined") return;
  const host = globalThis as unknown as Host;
  const instantiate = host.Godot;
  const page = (host.WaymarkPage = new Page(settings));
  host.Godot = async (config) => {
    const engine = await instantiate(config);
    await page.serve(engine.copyToFS);
    return engine;
  };
}
