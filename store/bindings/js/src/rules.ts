// Rules that are written in TypeScript: their keys are checked, and their ids become types.
import type { Rules } from "./generated/schema.js";

/** A rules file or a map: TOML or JSON, as text or bytes, or an object of the same shape. */
export type Source = string | Uint8Array | ArrayBuffer | object;

type Tables<Shape> = Exclude<Extract<Shape, object>, readonly unknown[]>;
type Keys<Shape> = Shape extends unknown ? keyof Shape : never;
type Member<Shape, Key> = Shape extends unknown ? (Key extends keyof Shape ? Shape[Key] : never) : never;
type Element<Shape> = Shape extends readonly (infer One)[] ? One : never;

/** `Given`, with a message as the type of each key that `Shape` lacks. */
type Strict<Given, Shape> = unknown extends Shape
  ? unknown
  : Given extends readonly (infer One)[]
    ? readonly Strict<One, Element<Shape>>[]
    : Given extends { readonly mantissa: number } | string | number | boolean | bigint | null | undefined
      ? unknown
      : string extends keyof Given
        ? unknown
        : {
            readonly [Key in keyof Given]: Key extends Keys<Tables<Shape>>
              ? Strict<Given[Key], Member<Tables<Shape>, Key>>
              : { "the rules have no such key": Key };
          };

/** Text and bytes are checked only when they are read. */
export type Checked<Given> = Given & (Given extends { readonly game: unknown } ? Strict<Given, Rules> : unknown);

/** Stands for the rules of any game. With `unknown`, a save of known rules would not pass for a plain `Save`. */
// eslint-disable-next-line @typescript-eslint/no-explicit-any
export type AnyRules = any;

type Family<Name> = Name extends `${infer Prefix}*` ? `${Prefix}${string}` : Name;

/** The ids of one section of the rules. Where the compiler does not know them, it is any string. */
export type Id<Given, Section extends string> = Given extends { readonly game: { readonly id: infer Game } }
  ? string extends Game
    ? string
    : Given extends { readonly [Key in Section]: readonly { readonly id: infer Name extends string }[] }
      ? Family<Name>
      : Section extends keyof Given | "value" | "route"
        ? string
        : never
  : string;

/** Gives the rules back as they are. In TypeScript it checks their keys, and keeps their ids for `open`. */
export function defineRules<const Given extends Rules>(rules: Checked<Given>): Given {
  return rules;
}
