/** Host names that mean nothing, or something else, on another's network. */
const LOCAL_HOSTS = [
  /^[^.:]*$/,
  /\.(localhost|local|internal|lan|home\.arpa|test)$/,
  /^(0|10|127|169\.254|172\.(1[6-9]|2\d|3[01])|192\.168)(\.\d+){2,3}$/,
  /^\[(::1?\]|f[cd]..:|fe80:)/,
];

/** Whether an address works only on this computer or its network, so that a link to it is of no use to others. */
export function isLocal({ protocol, hostname }: URL): boolean {
  return !/^https?:$/.test(protocol) || LOCAL_HOSTS.some((pattern) => pattern.test(hostname));
}
