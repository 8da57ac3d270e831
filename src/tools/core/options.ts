import { z } from 'zod';

export const projectPath = z.string().min(1).optional().describe('.sb3 or project folder; default: the open project');
