// An LDtk project as one map for each level.
import { quote } from '../../config/input-error.ts';
import type { ImportedMap } from '../../formats/imported-map.ts';
import { JsonDocument } from '../../formats/json-document.ts';
import { MAX_SIDE } from '../../formats/tiles.ts';
import type { MapDefinition } from '../definition.ts';
import type { Reader } from '../reader.ts';
import { levelShape, projectShape, type RawLevel } from './files.ts';
import { objectOf } from './level-entities.ts';
import { LevelTiles, type Common } from './level-tiles.ts';
import { Project } from './project.ts';

/** A level is the map `name/Level`, or with several worlds `name/World/Level`. */
export async function importProject(reader: Reader, name: string, given: MapDefinition) {
  const raw = new JsonDocument(await reader.artText(given.file, 'an LDtk project')).shaped(projectShape);
  const project = new Project(reader, name, given, raw.defs);
  const maps = new Map<string, ImportedMap>();
  const levels = [{ identifier: '', levels: raw.levels }, ...raw.worlds].flatMap((world) =>
    world.levels.map((listed) => ({
      listed,
      path: [name, ...(raw.worlds.length > 1 ? [world.identifier] : []), listed.identifier].join('/'),
    })),
  );
  for (const { listed, path } of levels) if (listed.iid) project.levelNames.set(listed.iid, path);
  for (const { listed, path } of levels) {
    const file = listed.externalRelPath ? reader.locate(given.file, listed.externalRelPath, 'level') : undefined;
    const level = file === undefined ? listed : new JsonDocument(await reader.text(file)).shaped(levelShape);
    if (maps.has(path)) throw project.fault(`two levels are named ${quote(listed.identifier)}.`);
    maps.set(path, await mapOf(project, level, raw.defaultGridSize));
  }
  return { maps, frames: [...project.frames.values()], animations: [] };
}

async function mapOf(project: Project, level: RawLevel, defaultSize: number): Promise<ImportedMap> {
  const { pxWid: width, pxHei: height, layerInstances, identifier } = level;
  const sizesOf = (isWanted: (type: string) => boolean) =>
    layerInstances.flatMap((layer) => (isWanted(layer.__type) ? layer.__gridSize : []));
  const [sizes] = [sizesOf((type) => type === 'IntGrid'), sizesOf((type) => type !== 'Entities'), [defaultSize]].filter(
    ({ length }) => length > 0,
  );
  const size = sizes.reduce((a, b) => Math.min(a, b));
  const [columns, rows] = [Math.ceil(width / size), Math.ceil(height / size)];
  if (Math.max(columns, rows) > MAX_SIDE)
    throw project.fault(`level ${quote(identifier)} has ${columns}×${rows} cells, and a side has at most ${MAX_SIDE}.`);
  const map: ImportedMap = {
    ...{ file: `${project.file} (${identifier})`, width, height, background: level.__bgColor, ignoresCase: true },
    ...{ cellWidth: size, cellHeight: size, columns, rows, palette: [], layers: [], objectLayers: [], objects: [] },
  };
  map.properties = Object.fromEntries(
    level.fieldInstances.flatMap(({ __identifier: name, __value: value = null }) =>
      value === null ? [] : [[name, value]],
    ),
  );
  const ids = new Map(
    layerInstances.flatMap((layer) => layer.entityInstances).map(({ iid }, index) => [iid, index + 1]),
  );
  const tiles = new LevelTiles(project, level, map);
  await tiles.addBackground();
  for (const layer of layerInstances.toReversed()) {
    const name = layer.__identifier;
    const definition = project.definitions.layers.find(({ uid }) => uid === layer.layerDefUid);
    if (!definition) throw project.fault(`layer ${quote(name)} has no definition.`);
    const { parallaxFactorX, parallaxFactorY, parallaxScaling } = definition;
    if (parallaxScaling && parallaxFactorX !== 0)
      project.note(`layer ${quote(name)} moves with its parallax, and is not scaled by it.`);
    const common: Common = {
      ...{ name, within: [name], x: layer.__pxTotalOffsetX, y: layer.__pxTotalOffsetY, tint: 0xffffff },
      alpha: layer.visible ? layer.__opacity : 0,
      parallax: [1 - parallaxFactorX, 1 - parallaxFactorY, width / 2, height / 2],
    };
    if (layer.__type === 'IntGrid') tiles.addValues(layer, definition, common);
    await tiles.addTiles(layer, definition, common);
    if (layer.__type !== 'Entities') continue;
    const plane = map.objectLayers.push({ within: [name], above: map.layers.length, parallax: common.parallax }) - 1;
    for (const entity of layer.entityInstances)
      map.objects.push({ ...(await objectOf(project, ids, entity, layer, common)), plane });
  }
  return map;
}
