/** Whether a request's `Host` is this machine by a name that no other site can have. Another site's name can be made to resolve to it. */
export const isLocalHost = (host: string) => /^(\[::1\]|127(\.\d+){3}|([\w-]+\.)*localhost)(:\d+)?$/.test(host);
