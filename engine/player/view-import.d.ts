/** A game's file, imported as `./game.ts?view`: all that `mount` needs of it. */
declare module '*?view' {
  const view: import('emberfield/player').View;
  export default view;
}
