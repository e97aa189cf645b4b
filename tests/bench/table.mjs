/** Tables in Markdown, printed a row at a time as the results come in. */

/** Prints a title and a header, and returns the function that prints a row. */
export function startTable(title, headings) {
  const widths = headings.map((heading, column) => Math.max(heading.length, column === 0 ? 14 : 8));
  const printRow = (cells) => {
    const padded = widths.map((width, column) => String(cells[column] ?? "")[column ? "padStart" : "padEnd"](width));
    console.log(`| ${padded.join(" | ")} |`);
  };
  console.log(`\n${title}\n`);
  printRow(headings);
  printRow(widths.map((width, column) => (column === 0 ? "-" : ":").padStart(width, "-")));
  return printRow;
}

/** A number to three significant digits, which is more than a clock on a busy machine deserves. */
export function figure(value) {
  return value >= 100 ? value.toFixed(0) : value.toPrecision(3);
}

export function ratio(value) {
  return `${figure(value)}×`;
}
