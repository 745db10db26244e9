import { CallFailed, SERVER_FAULT } from '#shared/contract/failure.ts';
import { call, transport } from './transport.ts';

const POLL_MS = 150;

export interface JobProgress {
  done: number;
  total: number;
}

/** Gives the job's result once it has completed. */
export async function followJob(
  job_uid: string,
  onProgress: (progress: JobProgress) => void,
): Promise<unknown> {
  for (;;) {
    const { status, progress, result, error_message } = await call(transport().jobStatus, {
      job_uid,
    });
    onProgress(progress);
    if (status === 'completed') return result;
    if (status === 'failed')
      throw new CallFailed({ code: 'job_failed', message: error_message ?? SERVER_FAULT });
    await new Promise((resolve) => setTimeout(resolve, POLL_MS));
  }
}
