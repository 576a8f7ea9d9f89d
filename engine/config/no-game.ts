export const NO_GAME = "A game's file must have defineGame as its default export: export default defineGame({ … }).";
