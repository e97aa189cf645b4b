import { SvmError, type SvmErrorDetails } from "../../core/errors.js";
import { checkLimit } from "../../core/input.js";
import { LIMITS } from "../../core/limits.js";
import { show } from "../../core/wording.js";

/** The error for a file that cannot be read as it is. */
export function fileError(message: string, details?: SvmErrorDetails): SvmError {
  return new SvmError("INVALID_FILE", message, details);
}

/** The error for an option that breaks a rule, which is told as the rest of a sentence. */
export function optionError(option: string, rule: string): SvmError {
  return new SvmError("INVALID_OPTION", `The option ${option} ${rule}.`, { option });
}

/** The error for one cell, whose fault is told as the rest of a sentence. */
export function cellError(line: number, column: string, fault: string): SvmError {
  return fileError(`Line ${line}, column ${show(column)}: ${fault}.`, { line, column });
}

/** Refuses a table that has, or would grow to, more than the limits allow. */
export function checkSize({ rows = 0, columns = 0, values = 0 }, advice = ""): void {
  checkLimit(rows, LIMITS.rows, "rows");
  checkLimit(columns, LIMITS.tableColumns, "columns");
  checkLimit(values, LIMITS.values, "values", advice);
}

/** The first few items, with strings in quotes. */
export function listOf(items: readonly (string | number)[], most = 5): string {
  const shown = items.slice(0, most).map((item) => (typeof item === "string" ? show(item) : item));
  return shown.join(", ") + (items.length > most ? ` and ${items.length - most} more` : "");
}

/** "1 row (line 7)", or "2 rows (lines 7, 9)". */
export function rowsAt(lines: readonly number[]): string {
  const plural = lines.length > 1 ? "s" : "";
  return `${lines.length} row${plural} (line${plural} ${listOf(lines)})`;
}
