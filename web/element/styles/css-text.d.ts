declare module "css-text:*" {
  /** The style sheet, with its imports, minified. */
  const css: string;
  export default css;
}
