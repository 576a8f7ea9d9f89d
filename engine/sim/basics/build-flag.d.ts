/**
 * The Vite plugin defines it in a build. That has run the game once in Node, so it leaves out the checks of what the game declares.
 * Write the test out as `typeof EMBERFIELD_BUILD === 'undefined'`, which is the form that a bundler drops.
 */
declare const EMBERFIELD_BUILD: true | undefined;
