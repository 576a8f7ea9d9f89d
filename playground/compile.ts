import { transform } from 'sucrase';

export interface Fault {
  message: string;
  line?: number;
}

/** The body of a function of `require` and `exports`, with each line where it was. */
export function compile(code: string): string | Fault {
  try {
    return transform(code, { transforms: ['typescript', 'imports'], disableESTransforms: true }).code;
  } catch (error) {
    const { message, loc } = error as Error & { loc?: { line: number } };
    return { message: message.replace(/ \(\d+:\d+\)$/, ''), line: loc?.line };
  }
}
