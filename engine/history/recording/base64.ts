import { strFromU8, strToU8 } from 'fflate';

export const toBase64 = (bytes: Uint8Array) => btoa(strFromU8(bytes, true));
export const fromBase64 = (text: string) => strToU8(atob(text), true);
