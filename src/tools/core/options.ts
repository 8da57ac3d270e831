import { z } from 'zod';

export const projectPath = z.string().min(1).optional().describe('default: the open project');

export const force = z.boolean().optional().describe('take the lease');

/** What every tool that edits a project takes. */
export const editOptions = { path: projectPath, force };

/** For tools whose edits are worth trying first. */
export const trialOptions = {
  dryRun: z.boolean().optional().describe('only check it'),
  outPath: z.string().min(1).optional().describe('save the result there instead'),
};

export const scriptOption = z.union([z.number(), z.string()]).optional().describe('number or block id');
