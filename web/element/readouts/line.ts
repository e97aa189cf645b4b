import type { TemplateResult } from "lit/html.js";

/** One readout. */
export interface Line {
  readonly name: string;
  readonly value: string | TemplateResult;
  /** Goes under the two. */
  readonly note?: string | TemplateResult;
  /** Whether the value is that of an earlier fit. */
  readonly isStale?: boolean;
}
