// A frame's calls, looked up once and then made together.
import { Amount, core } from "./amount.js";
import { invalid } from "./errors.js";
import type { AmountLike } from "./forms.js";
import { constants, layouts, type Pointer } from "./generated/calls.js";
import { type Handles, interned } from "./handles.js";
import type { Id } from "./rules.js";

export type FrameCall<R = unknown> =
  { do: "accrue" | "drain" | "balance"; currency: Id<R, "currency"> } | { do: "track"; stat: Id<R, "stat"> };

/** The result makes the calls, and gives the core's code. @internal */
export function prepareFrame(save: Pointer, handles: Handles, calls: readonly FrameCall[]) {
  const subjects = calls.map((call) => {
    const found = "stat" in call ? handles.of("stat", call.stat) : handles.of("currency", call.currency);
    if (typeof found !== "number") throw found;
    return found;
  });
  const verbs = calls.map((call) => constants.Verb[call.do] ?? invalid(`${JSON.stringify(call.do)} is no verb`));
  const [words, count] = [Int32Array.from([...verbs, ...subjects]), calls.length];
  const { size } = layouts.amount;
  return (elapsed: number, amounts: ArrayLike<AmountLike>, why?: string): number => {
    if (amounts.length !== count) invalid(`the frame has ${count} calls, and was given ${amounts.length} amounts`);
    return core.scope(() => {
      const at = core.reserve(words.byteLength + size * count + 1);
      const numbers = at + words.byteLength;
      const { doubles } = core;
      core.words.set(words, at >> 2);
      let index = 0;
      for (; index < count && typeof amounts[index] === "number"; ++index)
        doubles[(numbers >> 3) + index] = amounts[index] as number;
      const perform = index === count ? core.exports.waymark_frame_of_doubles : core.exports.waymark_frame;
      if (index < count)
        for (index = 0; index < count; ++index) Amount.write(numbers + size * index, amounts[index] as AmountLike);
      return perform(save, at, at + 4 * count, numbers, count, BigInt(elapsed), interned(why));
    });
  };
}
