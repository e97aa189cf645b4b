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
  | "OUT_OF_MEMORY"
  | "ENGINE_UNAVAILABLE"
  | "ENGINE_FAILED";

/** Where the cause of an error lies. Rows and columns of X count from 0, lines of a file from 1. */
export interface SvmErrorDetails {
  readonly option?: string;
  readonly row?: number;
  /** The rows that conflict, for `NOT_SEPARABLE`. */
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
  readonly code: SvmErrorCode;
  declare readonly option?: string;
  declare readonly row?: number;
  declare readonly rows?: readonly number[];
  declare readonly column?: number | string;
  declare readonly line?: number;

  constructor(code: SvmErrorCode, message: string, details: SvmErrorDetails = {}) {
    const { cause, ...place } = details;
    super(message, cause === undefined ? undefined : { cause });
    this.code = code;
    Object.assign(this, place);
  }

  /** Also true of an error from another copy of the library, as when a program both imports and requires it. */
  static override [Symbol.hasInstance](value: unknown): boolean {
    if (super[Symbol.hasInstance](value)) return true;
    const isError = Object.prototype.toString.call(value) === "[object Error]";
    return this === SvmError && isError && (value as Error).name === "SvmError";
  }
}
