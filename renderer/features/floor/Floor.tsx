import { Flex } from 'antd';
import { useAtomValue } from 'jotai';
import { useEffect, useRef, type ReactNode } from 'react';
import { Link, useLocation, useNavigate } from 'react-router-dom';
import { api } from '#shared/api/index.ts';
import { commandIn } from '#shared/rules/floor-commands.ts';
import { printerName, workstationAtom } from '#renderer/data/workstation.ts';
import { LabelsButton } from '#renderer/ui/LabelsButton.tsx';
import { Page } from '#renderer/ui/Page.tsx';
import { paths } from '#renderer/ui/paths.ts';
import { ScanPrompt } from '#renderer/ui/ScanPrompt.tsx';
import { play } from '#renderer/ui/sounds.ts';
import { Bench } from '../packing/Bench.tsx';
import { nextPackingStep } from '../packing/pack.ts';
import { scanAtStation, stationAtom } from '../packing/station.ts';
import { nextPickingStep, pickerAtom, scanAsPicker } from '../picking/picker.ts';
import { PickPanel } from '../picking/PickPanel.tsx';

const STATIONS = {
  PACK: {
    title: 'Packing',
    path: paths.packing,
    scan: scanAtStation,
    help: 'Scan its slot, its trolley or its packing list, or type its reference and press Enter.',
  },
  PICK: {
    title: 'Picking',
    path: paths.picking,
    scan: scanAsPicker,
    help: 'An empty trolley is given the next batch. One that is in use goes on where it stopped.',
  },
};
type Work = keyof typeof STATIONS;

/** Picking and packing share one prompt, so that no scan is lost while a command switches between them. */
export function Floor(): ReactNode {
  const { pathname, state } = useLocation();
  const navigate = useNavigate();
  const work: Work = pathname.startsWith(paths.picking) ? 'PICK' : 'PACK';
  const wanted = useRef(work);
  const station = useAtomValue(stationAtom);
  const picker = useAtomValue(pickerAtom);
  const printer = printerName(useAtomValue(workstationAtom), 'label');
  const { code } = (state ?? {}) as { code?: string };
  useEffect(() => {
    wanted.current = work;
    if (code) void STATIONS[work].scan(code);
  }, [work, code]);

  function scan(scanned: string): void {
    const command = commandIn(scanned);
    if (command !== 'PICK' && command !== 'PACK')
      return void STATIONS[wanted.current].scan(scanned);
    wanted.current = command;
    play('right');
    void navigate(STATIONS[command].path);
  }
  const { title, help } = STATIONS[work];
  const actions = (
    <Flex gap={16} align="center">
      {work === 'PACK' && (
        <Link to={`${paths.settings}/workstation`}>
          {printer ? `Printer: ${printer}` : 'No printer: labels are saved as PDFs'}
        </Link>
      )}
      <LabelsButton
        label="Command barcodes"
        endpoint={api.picking.commandSheet}
        input={{}}
        subject="the floor's commands"
      />
    </Flex>
  );
  return (
    <Page title={title} crumbs={['Manage', title]} actions={actions}>
      <ScanPrompt
        step={work === 'PACK' ? nextPackingStep(station.pack) : nextPickingStep(picker)}
        feedback={(work === 'PACK' ? station : picker).feedback}
        help={help}
        onScan={scan}
      />
      {work === 'PACK' ? <Bench /> : <PickPanel />}
    </Page>
  );
}
