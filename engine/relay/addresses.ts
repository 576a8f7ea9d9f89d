// Who a request to the relay counts as, for the limits on each address.
import type { IncomingMessage } from 'node:http';
import { isIP } from 'node:net';

export const isLoopback = (address = '') => /^(::1|(::ffff:)?127(\.\d+){3})$/.test(address);

/** Only a proxy on this machine is believed, and only in the last address of `X-Forwarded-For`, which it wrote itself. */
export function addressOf({ socket, headers }: Pick<IncomingMessage, 'socket' | 'headers'>): string {
  const { remoteAddress = '' } = socket;
  const forwarded = String(headers['x-forwarded-for']).split(',').at(-1)!.trim();
  return networkOf(isLoopback(remoteAddress) && isIP(forwarded) ? forwarded : remoteAddress);
}

/** A household has a whole /64 of IPv6 to choose from, so that counts as one address. */
function networkOf(address: string): string {
  const plain = address.replace(/^::ffff:(?=\d+\.)|%.*/gi, '');
  if (isIP(plain) !== 6) return plain;
  const [head, tail = []] = plain.split('::').map((half) => half.split(':').filter(Boolean));
  const groups = [...head, ...Array(8 - head.length - tail.length).fill('0'), ...tail];
  return `${groups
    .slice(0, 4)
    .map((group) => parseInt(group, 16).toString(16))
    .join(':')}::/64`;
}
