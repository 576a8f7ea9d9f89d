import { serve } from 'emberfield/worker';
import game from './game.ts';

serve(game);
