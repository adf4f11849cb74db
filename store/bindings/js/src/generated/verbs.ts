// Written by `tools/dev declare` from the tables. Do not edit.
import type { Outcome } from "../errors.js";
import type { AmountLike, Count } from "../forms.js";
import { GameState } from "../game-state.js";
import type { Id } from "../rules.js";
import type { Action, Kind } from "./types.js";

/** The actions that take only an id and a number. `why` is free text for the debugger. */
export abstract class Verbs<R> extends GameState<R> {
  abstract perform(action: Action<R>): Outcome;
  /** @internal */
  protected abstract act(verb: number, kind: Kind | undefined, id: string, number: AmountLike, why?: string): Outcome;

  /** Picks up copies of an item that lie at this place. */
  take(item: Id<R, "item">, count: Count = 1, why?: string): Outcome {
    return this.act(1, "item", item, count, why);
  }

  /** Leaves carried copies of an item at this place, which must have storage. */
  drop(item: Id<R, "item">, count: Count = 1, why?: string): Outcome {
    return this.act(2, "item", item, count, why);
  }

  /** Installs a carried item. */
  install(item: Id<R, "item">, why?: string): Outcome {
    return this.act(3, "item", item, 1, why);
  }

  /** Takes an installed item back into the player's hands. */
  uninstall(item: Id<R, "item">, why?: string): Outcome {
    return this.act(4, "item", item, 1, why);
  }

  /** Starts work on a recipe, so that hints speak of it. It holds nothing back. */
  begin(recipe: Id<R, "recipe">, why?: string): Outcome {
    return this.act(5, "recipe", recipe, 1, why);
  }

  /** Gives up a recipe that was begun. */
  cancel(recipe: Id<R, "recipe">, why?: string): Outcome {
    return this.act(6, "recipe", recipe, 1, why);
  }

  /** Uses a recipe so many times over, or not at all. */
  use(recipe: Id<R, "recipe">, count: Count = 1, why?: string): Outcome {
    return this.act(7, "recipe", recipe, count, why);
  }

  /** Raises the balance, and what has been earned. */
  earn(currency: Id<R, "currency">, amount: AmountLike, why?: string): Outcome {
    return this.act(8, "currency", currency, amount, why);
  }

  /** Earns every frame. The calls merge, so the save stays small. */
  accrue(currency: Id<R, "currency">, amount: AmountLike, why?: string): Outcome {
    return this.act(9, "currency", currency, amount, why);
  }

  /** Lowers the balance. It is refused if that is short. */
  spend(currency: Id<R, "currency">, amount: AmountLike, why?: string): Outcome {
    return this.act(10, "currency", currency, amount, why);
  }

  /** Spends every frame. The calls merge, so the save stays small. */
  drain(currency: Id<R, "currency">, amount: AmountLike, why?: string): Outcome {
    return this.act(11, "currency", currency, amount, why);
  }

  /** Gives back what was spent. It does not count as earned. */
  refund(currency: Id<R, "currency">, amount: AmountLike, why?: string): Outcome {
    return this.act(12, "currency", currency, amount, why);
  }

  /** Gives the player a piece of knowledge. */
  learn(knowledge: Id<R, "knowledge">, why?: string): Outcome {
    return this.act(17, "knowledge", knowledge, 1, why);
  }

  /** Combines an amount into a stat. */
  note(stat: Id<R, "stat">, amount: AmountLike = 1, why?: string): Outcome {
    return this.act(19, "stat", stat, amount, why);
  }

  /** Notes a stat every frame. The calls merge, so the save stays small. */
  track(stat: Id<R, "stat">, amount: AmountLike = 1, why?: string): Outcome {
    return this.act(20, "stat", stat, amount, why);
  }

  /** Records the clock, so that goals on time are checked. The calls merge. */
  tick(why?: string): Outcome {
    return this.act(21, undefined, "", 1, why);
  }

  /** Does one of the rules' resets, such as a prestige. */
  reset(reset: Id<R, "reset">, why?: string): Outcome {
    return this.act(22, "reset", reset, 1, why);
  }

  /** Names this moment, in place of an earlier one of that name. */
  checkpoint(name: string, why?: string): Outcome {
    return this.perform({ do: "checkpoint", name, ...(why && { why }) });
  }

  /** Puts new copies of an item in the player's hands, wherever that is. It is for loot. */
  give(item: Id<R, "item">, count: Count = 1, why?: string): Outcome {
    return this.act(26, "item", item, count, why);
  }

  /** Makes carried copies of an item vanish. */
  lose(item: Id<R, "item">, count: Count = 1, why?: string): Outcome {
    return this.act(27, "item", item, count, why);
  }

  /** Makes a balance change by so much a second as the clock moves. 0 stops it. */
  setRate(currency: Id<R, "currency">, perSecond: AmountLike, why?: string): Outcome {
    return this.act(29, "currency", currency, perSecond, why);
  }

  /** Makes a stat that is a sum change by so much a second. 0 stops it. */
  setStatRate(stat: Id<R, "stat">, perSecond: AmountLike, why?: string): Outcome {
    return this.act(30, "stat", stat, perSecond, why);
  }

  /** Makes the balance exactly this: a rise is earned, and a fall spent. The calls merge. */
  setBalance(currency: Id<R, "currency">, amount: AmountLike, why?: string): Outcome {
    return this.act(31, "currency", currency, amount, why);
  }
}
