// A room's code is 60 random bits, as twelve characters that a person can read out and type.

/** Crockford's base 32, which has no I, L, O or U. */
const ALPHABET = '0123456789ABCDEFGHJKMNPQRSTVWXYZ';

export const ROOM_CODE = /^[0-9A-HJKMNP-TV-Z]{4}(-[0-9A-HJKMNP-TV-Z]{4}){2}$/;

const grouped = (characters: string) => characters.replace(/.{4}(?=.)/g, '$&-');

export function newRoomCode(): string {
  const bytes = crypto.getRandomValues(new Uint8Array(12));
  return grouped(Array.from(bytes, (byte) => ALPHABET[byte % ALPHABET.length]).join(''));
}

/** The code in what a person typed or pasted, which may be a whole link. Case, spaces, dashes and look-alike letters make no difference. */
export function readRoomCode(typed: string): string | undefined {
  const own = /[#&]room=([\w-]*)/.exec(typed)?.[1] ?? typed;
  const characters = own
    .normalize('NFKC')
    .toUpperCase()
    .replace(/[\s\p{Pd}]/gu, '');
  const code = grouped(characters.replaceAll('O', '0').replace(/[IL]/g, '1'));
  return ROOM_CODE.test(code) ? code : undefined;
}
