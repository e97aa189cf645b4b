/** What the site imports that only its bundler understands. */

declare module "*.css";

declare module "worker-source:*" {
  /** The worker, bundled as a classic script. */
  const source: string;
  export default source;
}
