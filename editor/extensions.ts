// What a project adds to the editor. The editor's own tools and panels use the same.
import type { Pen } from './viewport/pen.ts';

/** A point of the world. */
export interface WorldPoint {
  x: number;
  y: number;
}

/** A rectangle by its middle, turned about that by `angle` radians. */
export interface TurnedBox extends WorldPoint {
  width: number;
  height: number;
  angle: number;
  /** Set if the box stands upright in an isometric game, where its sides and its angle are the picture's. It is the width of the game's diamonds over their height. */
  isometric?: number;
}

/** A gesture from a press to its release. */
export interface Drag {
  move?(point: WorldPoint, event: PointerEvent): void;
  /** `hasMoved` is false for a click. */
  end?(point: WorldPoint, hasMoved: boolean, event: PointerEvent): void;
  /** Escape, or a pointer that the browser took away. */
  cancel?(): void;
  /** Draws over the viewport while it lasts. */
  draw?(pen: Pen): void;
}

/** What the left button does in the viewport, and what is drawn over it. */
export interface Tool {
  press(point: WorldPoint, event: PointerEvent): Drag | undefined | void;
  /** Returns the CSS cursor. */
  hover?(point: WorldPoint): string;
  /** `pointer` is where the pointer is, while that is over the viewport. */
  draw?(pen: Pen, pointer?: WorldPoint): void;
}

/** The contents of a tab. */
export interface Panel {
  readonly root: HTMLElement;
  /** It runs while the tab is in sight: after each change, and ten times a second while the game plays. */
  refresh?(): void;
}

/** An entity as a scene's file has it: its `kind` or `prefab`, and values for its fields. */
export interface EntityData {
  id?: string;
  kind?: string;
  prefab?: string;
  [field: string]: unknown;
}

/** What a project's tools and panels can do. Each change is one step for Undo, under its `label`. One that does not fit the game throws. */
export interface EditorAccess {
  /** Whether a scene is being edited. Otherwise the game plays. */
  readonly isEditing: boolean;
  /** The open scene's entities. An instance of a prefab has that one's `kind` too, and only its own values. */
  entities(): (EntityData & { id: string })[];
  /** The ids of those that a click at a point may mean, the top one first. */
  at(point: WorldPoint): string[];
  /** Where one is drawn, or nothing until it has been. */
  boxOf(id: string): TurnedBox | undefined;
  /** The ids of those that are selected. */
  selected(): string[];
  select(ids: readonly string[]): void;
  /** Adds entities to the open scene, and returns their ids. */
  add(label: string, entities: readonly EntityData[]): string[];
  /** Sets values of some of them. A value of `undefined` takes one away. */
  change(label: string, ids: readonly string[], values: (entity: EntityData) => EntityData): void;
  remove(label: string, ids: readonly string[]): void;
  /** In the running game, the handle of the entity that the inspector shows, or 0. */
  watched: number;
  /** The nearest point of the grid, if the person has turned snapping on. */
  snap(point: WorldPoint): WorldPoint;
  /** Shows a line in the status bar. */
  tell(message: string): void;
}

/** A button in the viewport's bar, and its tool. */
export interface ToolDefinition {
  name: string;
  /** What the mouse does, in a line. */
  hint?: string;
  /** An SVG path on a square of 16. Without one, the button shows the name. */
  icon?: string;
  /** Default: both. */
  mode?: 'edit' | 'play';
  create(editor: EditorAccess): Tool;
}

/** A tab beside the inspector, and its panel. */
export interface PanelDefinition {
  name: string;
  create(editor: EditorAccess): Panel;
}

/** A project's own parts of the editor. Each is created when that first opens. */
export interface EditorExtensions {
  tools?: readonly ToolDefinition[];
  panels?: readonly PanelDefinition[];
}
