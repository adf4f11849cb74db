import { core } from "./amount.js";
import { WaymarkError } from "./errors.js";
import { constants, type Pointer } from "./generated/calls.js";
import type { Kind } from "./generated/types.js";
import { checkText } from "./module.js";

const mostTexts = 4096;
const texts = new Map<string, Pointer>();

/** A copy of a recurring text that is made once. It lasts until the next call of this. @internal */
export function interned(text: string | undefined): Pointer {
  if (text === undefined) return 0;
  let pointer = texts.get(text);
  if (pointer !== undefined) return pointer;
  if (texts.size >= mostTexts) {
    for (const old of texts.values()) core.exports.free(old);
    texts.clear();
  }
  texts.set(text, (pointer = core.allocate(3 * checkText(text).length + 1)));
  core.encode(text, pointer);
  return pointer;
}

/** What one save has said of each id: its handle, or why it has none. @internal */
export class Handles {
  readonly #byKind = Object.fromEntries(Object.keys(constants.Kind).map((kind) => [kind, new Map()])) as Record<
    Kind,
    Map<string, number | WaymarkError>
  >;

  constructor(private readonly save: Pointer) {}

  of(kind: Kind, id: string): number | WaymarkError {
    return this.#byKind[kind].get(id) ?? this.#ask(kind, id);
  }

  #ask(kind: Kind, id: string): number | WaymarkError {
    let found: number | WaymarkError;
    try {
      found = core.calls.handle_of(this.save, kind, checkText(id));
    } catch (error) {
      if (!(error instanceof WaymarkError) || error.code !== "unknown_id") throw error;
      found = error;
    }
    this.#byKind[kind].set(id, found);
    return found;
  }
}
