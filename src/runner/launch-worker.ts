import { launch } from '../base/launch.ts';

launch('worker.bundle.js');
