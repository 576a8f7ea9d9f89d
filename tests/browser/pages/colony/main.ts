import { attachEditor, type PanelDefinition, type ToolDefinition } from 'emberfield/editor';
import { defineView, element, mount, optionsFromUrl } from 'emberfield/player';

const view = defineView({
  worker: () => new Worker(new URL('./worker.ts', import.meta.url), { type: 'module' }),
  files: import.meta.glob('./scenes/*', { query: '?url', import: 'default', eager: true }),
});

const row: ToolDefinition = {
  name: 'Row',
  hint: 'Drag a row of three settlers. With Shift, of a kind that there is none of.',
  mode: 'edit',
  create: (editor) => ({
    press: (from, { shiftKey }) => ({
      end(to) {
        const places = [0, 0.5, 1].map((share) => editor.snap({ x: from.x + (to.x - from.x) * share, y: from.y }));
        editor.select(
          editor.add(
            'add a row',
            places.map((place) => ({ kind: shiftKey ? 'setler' : 'settler', ...place })),
          ),
        );
      },
    }),
    draw: (pen, pointer) => pointer && pen.stroke('#0f0', () => pen.circle(pointer.x, pointer.y, 20)),
  }),
};

const census: PanelDefinition = {
  name: 'Census',
  create(editor) {
    const [count, pack] = [element('p'), element('button', {}, 'Pack')];
    pack.onclick = () => editor.change('pack', editor.selected(), () => ({ bag: [9] }));
    const packed = () => editor.entities().filter(({ bag }) => bag).length;
    return {
      root: element('div', {}, count, pack),
      refresh: () => (count.textContent = `${editor.entities().length} settlers, ${packed()} with a bag`),
    };
  },
};

const container = document.querySelector<HTMLElement>('#game')!;
const player = await mount(container, view, optionsFromUrl(location.search));
await attachEditor(player, { row: container.parentElement!, tools: [row], panels: [census] }).followUrl();
Object.assign(window, { emberfield: player });
