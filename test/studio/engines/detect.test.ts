import { join } from 'node:path';
import { expect, test } from 'vitest';
import { detectProject } from '../../../src/studio/engines/index.ts';
import { APPLES } from '../../support/apples.ts';
import { tempFolder } from '../../support/folders.ts';

test.each<[string, Record<string, string>, object]>([
  ['Scratch', APPLES, { engine: 'scratch', projectFile: 'stage', languages: ['scratch'] }],
  ['Scratch with one sprite', { 'Sprites/Cat/main.js': '' }, { engine: 'scratch', projectFile: 'Sprites' }],
  [
    'Godot 3, whatever its addons are written in',
    { 'project.godot': '\ufeffconfig_version=4\r\n', 'a.gd': '', 'addons/x/b.cs': '' },
    { engine: 'godot', version: '3', projectFile: 'project.godot', languages: ['gdscript'] },
  ],
  [
    'Godot 4 in C#',
    {
      'project.godot': 'config_version=5\n[application]\nconfig/features=PackedStringArray("4.3", "C#")\n',
      'a.gd': '',
      'src/B.cs': '',
      'src/C.cs': '',
    },
    { engine: 'godot', version: '4.3', languages: ['csharp', 'gdscript'] },
  ],
  [
    'Unity',
    { 'ProjectSettings/ProjectVersion.txt': 'm_EditorVersion: 6000.0.23f1\r\n' },
    { engine: 'unity', version: '6000.0.23f1', languages: ['csharp'] },
  ],
  [
    'Unreal in C++',
    { 'Hop.uproject': '\ufeff{"EngineAssociation": "5.4"}', 'Source/Hop.Target.cs': '' },
    { engine: 'unreal', version: '5.4', projectFile: 'Hop.uproject', languages: ['cpp', 'blueprint'] },
  ],
  ['Unreal with a damaged project file', { 'Hop.uproject': '{' }, { engine: 'unreal', languages: ['blueprint'] }],
])('detects %s', (_, files, expected) => {
  const projectRoot = tempFolder(files);
  expect(detectProject(projectRoot)).toMatchObject({ projectRoot, ...expected });
});

test('finds the game above a folder that only has pictures under sprites/', () => {
  const projectRoot = tempFolder({ 'project.godot': '', 'art/sprites/hero/idle.png': '' });
  expect(detectProject(join(projectRoot, 'art'))).toMatchObject({ engine: 'godot', projectRoot });
});

test('a folder with Library/ and Assets/ is no game', () => {
  expect(detectProject(tempFolder({ 'Library/a': '', 'Assets/b': '' }))).toBeUndefined();
});
