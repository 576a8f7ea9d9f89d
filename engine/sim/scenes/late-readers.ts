// A bundler keeps a module that is imported both ways in the first file. Through this one, a build fetches it late.
export * from './readers.ts';
