// The entry of the fast runner's worker thread. A search runs there, beside the VM, and loads only when it is wanted.
import { serve } from '../runner/worker.ts';
import type { ExploreJob } from './explore/scratch/job.ts';

serve(async (job, project, progress) =>
  (await import('./explore/scratch/work.ts')).work(job as ExploreJob, project, progress),
);
