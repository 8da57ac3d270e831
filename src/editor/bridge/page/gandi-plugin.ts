// A custom plugin of Gandi.
import type { PluginHost } from '../../page/page.ts';
import { startBridge } from './bridge.ts';

declare const Scratch: {
  plugins: { register(plugin: (context: PluginHost) => { dispose(): void }, name: string): void };
};

Scratch.plugins.register(({ vm, teamworkManager }) => startBridge({ vm, teamworkManager }), 'gandi-studio');
