// The kernels that TypeScript calls.
export { clearMarks, markAllTickets, mergeMarks, renumberTickets } from './draw-order';
export { countVisible, markVisibleTickets, packBlocks, packByTicket, writeSortKeys, takeWidest } from './pack';
