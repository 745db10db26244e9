import { useRef, useState } from 'react';
import type { z } from 'zod';
import type { Endpoint } from '#shared/contract/endpoint.ts';
import { failureOf } from '#shared/contract/failure.ts';
import type { UploadedFile } from '#shared/contract/files.ts';
import {
  importResult,
  type importReply,
  type ImportReport,
  type ImportResult,
} from '#shared/contract/imports.ts';
import { refreshAfter } from '#renderer/data/cache.ts';
import { readUpload } from '#renderer/data/files.ts';
import { followJob, type JobProgress } from '#renderer/data/jobs.ts';
import { notify } from '#renderer/data/notices.ts';
import { call } from '#renderer/data/transport.ts';
import { useCommand } from '#renderer/data/use-command.ts';

export type ImportEndpoint = Endpoint<z.ZodObject, typeof importReply>;

export type ImportStage =
  | { name: 'choosing' }
  | { name: 'checking' }
  | { name: 'refused'; message: string }
  | { name: 'checked'; report: ImportReport; file: UploadedFile }
  | { name: 'importing'; progress: JobProgress }
  | { name: 'done'; result: ImportResult };

export interface Import {
  stage: ImportStage;
  fileName: string | undefined;
  check(file: File): Promise<void>;
  start(): Promise<void>;
}

function refused(error: unknown): ImportStage {
  const { errors, message, code } = failureOf(error);
  return {
    name: 'refused',
    message: code === 'invalid' ? Object.values(errors).flat().join('. ') : message,
  };
}

/** Takes a file through its check and preview, and then through its job. */
export function useImport(endpoint: ImportEndpoint, target: object): Import {
  const [stage, setStage] = useState<ImportStage>({ name: 'choosing' });
  const [fileName, setFileName] = useState<string>();
  const latest = useRef<File>(undefined);
  const upload = useCommand(endpoint);

  async function check(picked: File): Promise<void> {
    latest.current = picked;
    setFileName(picked.name);
    setStage({ name: 'checking' });
    const preview = async (): Promise<ImportStage> => {
      const file = await readUpload(picked, endpoint);
      const { report } = await call(endpoint, { ...target, file, preview: true });
      return { name: 'checked', report, file };
    };
    const outcome = await preview().catch(refused);
    if (latest.current === picked) setStage(outcome);
  }

  async function start(): Promise<void> {
    if (stage.name !== 'checked') return;
    setStage({ name: 'importing', progress: { done: 0, total: stage.report.pending } });
    notify.working('Uploading..Please Wait');
    try {
      const { job_uid = '' } = await upload({ ...target, file: stage.file });
      notify.done('File uploaded');
      const result = await followJob(job_uid, (progress) =>
        setStage({ name: 'importing', progress }),
      );
      setStage({ name: 'done', result: importResult.parse(result) });
    } catch (error) {
      notify.clear();
      setStage(refused(error));
    }
    await refreshAfter(endpoint);
  }

  return { stage, fileName, check, start };
}
