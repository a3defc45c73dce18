const LONGEST_NAME = 80;
const HIDDEN = '…';

const IPV4 = /(?<!\d)\d{1,3}(?:([._-])\d{1,3})(?:\1\d{1,3}){2}(?!\d)/g;
const IPV6_OR_MAC = /(?:[\da-f]{0,4}:){2,7}[\da-f]{1,4}|(?:[\da-f]{2}-){5}[\da-f]{2}/gi;
const LICENCE_KEY = /(?:[a-z\d]{5}-){4}[a-z\d]{5}/gi;
const MAIL_DOMAIN = /@[\w.-]+/g;
const DOMAIN = /(?<=\w)(?:(?:\.[\w-]+)+\.[a-z][\w-]*|\.(?:com|net|org|io|local|lan|corp|internal)\b)/gi;

/** People name things after their addresses, so every name passes through here on its way into a scenario. */
export const withoutAddresses = (name: string): string =>
  name
    .slice(0, 4 * LONGEST_NAME)
    .replace(IPV4, HIDDEN)
    .replace(IPV6_OR_MAC, HIDDEN)
    .replace(LICENCE_KEY, HIDDEN)
    .replace(MAIL_DOMAIN, '')
    .replace(DOMAIN, '')
    .slice(0, LONGEST_NAME);

/** Without its domain. A host that goes by its IP address has none to drop. */
export const shortHostName = (name: string): string =>
  /^[\d.]+$/.test(name) ? name : (name.split('.', 1)[0] ?? name);
