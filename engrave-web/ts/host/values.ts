/** What an option of each kind may be given as a property. The kinds are `ValueKind`'s, in `engrave-core`. */

/** Leaves an option at its default. A switch is the exception: `false` turns it off. */
export type Unset = null | undefined | false;

/** On or off. The empty string is on, as an attribute with no value is. */
export type SwitchValue = boolean | "true" | "false" | "";

/** A whole number. */
export type WholeValue = number | `${bigint}`;

/** A number. A fraction may be written as a percentage. */
export type NumberValue = number | `${number}` | `${number}%`;

/** Degrees. */
export type AngleValue = number | `${number}` | `${number}deg`;

/** CSS pixels, or a number with its unit. */
export type LengthValue = number | `${number}` | `${number}${"px" | "mm" | "cm" | "in" | "pt"}`;

/** Several numbers: as an array, or as text with commas or spaces between them. */
export type ListValue = readonly number[] | `${number | `${number}%`}${"," | " "}${string}`;

/** A place: two numbers, or words such as `top left`. */
export type PositionValue = ListValue | string;

/** An engine's options, as `cargo xtask build` writes them from the table in Rust. */
export interface Table {
  /** Each option's default. */
  defaults: Readonly<Record<string, string | number | boolean>>;
  /** The options that can be turned on and off. */
  switches: readonly string[];
}
