declare module "virtual:real-sets" {
  /** The columns of each set: four measurements and a species. */
  const sets: Readonly<Record<"iris" | "penguins", readonly (readonly (number | string)[])[]>>;
  export default sets;
}
