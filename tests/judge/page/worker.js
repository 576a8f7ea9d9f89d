import { defineGame, isometric } from 'emberfield/sim';
import { serve } from 'emberfield/worker';

const { aspect, order } = JSON.parse(self.name);
const projection = aspect && isometric({ aspect });
const assets = { layers: { main: { order } } };
serve(defineGame({ name: 'judge', view: { width: 1024, height: 1024 }, projection, assets }));
