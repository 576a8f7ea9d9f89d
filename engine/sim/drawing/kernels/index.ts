// The kernels that TypeScript calls.
export { clearMarks, markAllTickets, mergeMarks, renumberTickets } from './draw-order';
export { styleRows, thinOut, writeOrnaments } from './style';
export { countVisible, markVisibleTickets, packBlocks, packByTicket, writeSortKeys, takeWidest } from './pack';
