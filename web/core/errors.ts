import type { Notice } from "./notice.js";
import { kindOf } from "./objects.js";

/** The stable names of what can go wrong. */
export type SvmErrorCode =
  | "INVALID_INPUT"
  | "INVALID_OPTION"
  | "INVALID_FILE"
  | "INVALID_MODEL"
  | "UNSUPPORTED_MODEL"
  | "TOO_LARGE"
  | "NOT_SEPARABLE"
  | "KERNEL_OVERFLOW"
  | "KERNEL_NOT_FINITE"
  | "OUT_OF_MEMORY"
  | "ENGINE_UNAVAILABLE"
  | "ENGINE_FAILED";

/** Where the cause of an error lies. Rows and columns of X count from 0, lines of a file from 1. */
export interface SvmErrorDetails {
  readonly option?: string;
  readonly row?: number;
  /** The rows that conflict, for `NOT_SEPARABLE`; the two rows, for `KERNEL_NOT_FINITE`. */
  readonly rows?: readonly number[];
  readonly column?: number | string;
  readonly line?: number;
  readonly cause?: unknown;
}

/** Every failure of the library: a stable `code`, a message that names the cause, and where that cause lies. */
export class SvmError extends Error {
  /** Node prints the name of the class, which minifying would change. */
  static override readonly name = "SvmError";
  override readonly name = "SvmError";
  /** What went wrong. Unlike the message, it stays the same from one release to the next. */
  readonly code: SvmErrorCode;
  /** The name of the option at fault. */
  declare readonly option?: string;
  /** The row of X or y, from 0. */
  declare readonly row?: number;
  /** The rows that conflict, for `NOT_SEPARABLE`; the two rows, for `KERNEL_NOT_FINITE`. */
  declare readonly rows?: readonly number[];
  /** The column of X, from 0, or the name of a file's column. */
  declare readonly column?: number | string;
  /** The line of a file, from 1. */
  declare readonly line?: number;
  /** The message as a code and parameters, where its cause lies in the data and not in the calling program. */
  declare readonly notice?: Notice;

  constructor(code: SvmErrorCode, reason: string | Notice, details: SvmErrorDetails = {}) {
    const { cause, ...location } = details;
    super(typeof reason === "string" ? reason : reason.message, cause === undefined ? undefined : { cause });
    this.code = code;
    Object.assign(this, location, typeof reason === "string" ? {} : { notice: reason });
  }

  /** Also true of an error from another copy of the library, as when a program both imports and requires it. */
  static override [Symbol.hasInstance](value: unknown): boolean {
    if (super[Symbol.hasInstance](value)) return true;
    return this === SvmError && kindOf(value) === "Error" && (value as Error).name === "SvmError";
  }
}
