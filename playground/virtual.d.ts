/** The addresses of the files that build/plugin.ts makes. */
declare module 'virtual:playground-parts' {
  export const frame: string, worker: string, whole: string, types: string, project: string;
  /** The example that the playground opens with, and what the compiler makes of it. */
  export const first: { code: string; script: string };
}

declare module 'virtual:playground-declarations' {
  const declarations: Record<string, string>;
  export default declarations;
}
