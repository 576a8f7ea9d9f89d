import { defineConfig, integer, number } from 'emberfield/sim';

export const config = defineConfig({
  goal: integer(1000, { min: 1, max: 100_000, help: 'The fireflies that fill the jar.' }),
  seconds: number(40, { min: 1, max: 400, unit: 's', restart: true, help: 'The time for that.' }),
  jar: { speed: number(330, { min: 0, max: 3300, unit: 'px/s', help: 'How fast it moves.' }) },
  fireflies: {
    count: integer(3000, { min: 0, max: 200_000, restart: true, help: 'How many are out.' }),
    speed: number(70, { min: 0, max: 700, unit: 'px/s', help: 'How fast they drift.' }),
    shyness: number(110, { min: 0, max: 1100, unit: 'px', help: 'How near the jar they take fright.' }),
  },
});
