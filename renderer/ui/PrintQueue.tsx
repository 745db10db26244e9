import './print-queue.css';
import { PrinterOutlined } from '@ant-design/icons';
import { Button } from 'antd';
import { useAtomValue } from 'jotai';
import { useEffect, useState, type ReactNode } from 'react';
import { isDelivered, isUnderWay, problemOf, type PrintJob } from '#shared/printing.ts';
import { counted, titleCase } from '#shared/rules/text.ts';
import { discard, openAsPdf, printAgain, printJobsAtom } from '#renderer/data/printing.ts';
import { ActionButton } from './ActionButton.tsx';
import { Popup } from './Popup.tsx';
import { play } from './sounds.ts';

const MAX_STUCK_ROWS = 3;

/** Outside React, so that a problem sounds once however many views show it. */
let sounded = new Set<string>();

/** The jobs that need a person. Those that hold up a printer come first. */
function useStuckJobs(): PrintJob[] {
  const jobs = useAtomValue(printJobsAtom);
  useEffect(() => {
    const problems = jobs.filter(problemOf).map((job) => `${job.id} ${problemOf(job)}`);
    if (problems.some((problem) => !sounded.has(problem))) play('wrong');
    sounded = new Set(problems);
  }, [jobs]);
  return jobs.filter(problemOf).toSorted((a, b) => Number(isUnderWay(b)) - Number(isUnderWay(a)));
}

function JobRow({ job }: { job: PrintJob }): ReactNode {
  const problem = problemOf(job);
  const size = problem ? 'large' : 'small';
  return (
    <li className={problem ? 'stuck' : job.state}>
      <strong>{problem ?? titleCase(job.state)}</strong>
      <div role={problem && 'alert'}>
        <b>{job.title}</b> <span>{job.detail}</span>
      </div>
      {!isUnderWay(job) && (
        <ActionButton size={size} onAction={() => printAgain(job)}>
          Print again
        </ActionButton>
      )}
      {job.state !== 'printing' && (
        <ActionButton size={size} onAction={() => openAsPdf(job)}>
          Open PDF
        </ActionButton>
      )}
      {!isDelivered(job) && (
        <ActionButton size={size} onAction={() => discard([job])}>
          Discard
        </ActionButton>
      )}
    </li>
  );
}

/** Shows what is stuck, and then the newest jobs, up to `recent` rows in all. */
export function PrintQueue({ recent = 3 }: { recent?: number }): ReactNode {
  const jobs = useAtomValue(printJobsAtom);
  const stuck = useStuckJobs().slice(0, MAX_STUCK_ROWS);
  const others = jobs.filter((job) => !problemOf(job)).toReversed();
  const shown = [...stuck, ...others.slice(0, Math.max(0, recent - stuck.length))];
  const unfinished = jobs.filter((job) => !isDelivered(job));
  const unseen = unfinished.filter((job) => !shown.includes(job));
  if (shown.length === 0) return null;
  return (
    <ul className="print-queue" aria-label="Print queue">
      {shown.map((job) => (
        <JobRow key={job.id} job={job} />
      ))}
      {unseen.length > 0 && (
        <li>
          <div>{`${counted(unseen.length, 'more job')} to print`}</div>
          <ActionButton
            size="small"
            confirm={{
              title: `Discard ${counted(unfinished.length, 'print job')}?`,
              content: 'A label can still be printed from its order.',
              answer: 'Discard',
            }}
            onAction={() => discard(unfinished)}
          >
            Discard all
          </ActionButton>
        </li>
      )}
    </ul>
  );
}

function StuckPopup({ first }: { first: PrintJob }): ReactNode {
  const [isOpen, setOpen] = useState(false);
  return (
    <Popup
      isOpen={isOpen}
      onOpenChange={setOpen}
      content={<PrintQueue />}
      classNames={{ root: 'print-popover' }}
    >
      <Button danger size="small" icon={<PrinterOutlined aria-hidden />}>
        {`Printing: ${problemOf(first)}`}
      </Button>
    </Popup>
  );
}

/** Shows nothing unless a job is stuck. */
export function PrintIndicator(): ReactNode {
  const [first] = useStuckJobs();
  return first && <StuckPopup first={first} />;
}
