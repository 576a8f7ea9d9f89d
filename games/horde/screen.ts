import { defineScreen } from 'emberfield/sim';

export const Screen = defineScreen();
