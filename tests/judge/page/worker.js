import { defineGame } from 'emberfield/sim';
import { serve } from 'emberfield/worker';

serve(defineGame({ name: 'judge', view: { width: 1024, height: 1024 }, kinds: [], states: { play: {} } }));
