declare module "virtual:real-sets" {
  /** Four measurements and the species on each line: see `scripts/build/real-sets.mjs`. */
  const rows: Readonly<Record<"iris" | "penguins", string>>;
  export default rows;
}
