import { Flex } from 'antd';
import { useAtomValue } from 'jotai';
import { useEffect, type ReactNode } from 'react';
import { Link, useLocation, useNavigate, useNavigationType } from 'react-router-dom';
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
import { stationAtom } from '../packing/state.ts';
import { packingWork } from '../packing/station.ts';
import { nextPickingStep, pickingWork } from '../picking/picker.ts';
import { PickPanel } from '../picking/PickPanel.tsx';
import { pickerAtom } from '../picking/state.ts';
import { inTurn, leave, scanInTurn } from './turns.ts';

const STATIONS = {
  PACK: {
    title: 'Packing',
    path: paths.packing,
    work: packingWork,
    help: 'Scan its slot, its trolley or its packing list, or type its reference and press Enter.',
  },
  PICK: {
    title: 'Picking',
    path: paths.picking,
    work: pickingWork,
    help: 'An empty trolley is given the next batch. One that is in use goes on where it stopped.',
  },
};
type Side = keyof typeof STATIONS;

/** The side that takes the next scan. It changes in turn, so the screen may be a moment behind it. */
let current: Side | undefined;

async function turnTo(side: Side | undefined): Promise<void> {
  if (current && current !== side) await leave(STATIONS[current].work);
  current = side;
}

/** Picking and packing share one prompt, so that no scan is lost while a command switches between them. */
export function Floor(): ReactNode {
  const { pathname, state } = useLocation();
  const navigate = useNavigate();
  const side: Side = pathname.startsWith(paths.picking) ? 'PICK' : 'PACK';
  // A command replaces the address, and has already turned.
  const isByCommand = useNavigationType() === 'REPLACE' && state?.isByCommand === true;
  const station = useAtomValue(stationAtom);
  const picker = useAtomValue(pickerAtom);
  const printer = printerName(useAtomValue(workstationAtom), 'label');
  const { code } = (state ?? {}) as { code?: string };
  useEffect(() => () => void inTurn(() => turnTo(undefined)), []);
  useEffect(() => {
    if (!isByCommand) void inTurn(() => turnTo(side));
    if (code) void scanInTurn(code, () => STATIONS[side].work);
  }, [side, code, isByCommand]);

  async function obey(command: Side): Promise<void> {
    await turnTo(command);
    play('right');
    await navigate(STATIONS[command].path, { replace: true, state: { isByCommand: true } });
  }

  function scan(scanned: string): void {
    const command = commandIn(scanned);
    void scanInTurn(scanned, () => {
      const { work } = STATIONS[current ?? side];
      return command === 'PICK' || command === 'PACK'
        ? { ...work, take: () => obey(command) }
        : work;
    });
  }
  const { title, help } = STATIONS[side];
  const actions = (
    <Flex gap={16} align="center">
      {side === 'PACK' && (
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
        step={side === 'PACK' ? nextPackingStep(station.pack) : nextPickingStep(picker)}
        feedback={(side === 'PACK' ? station : picker).feedback}
        help={help}
        onScan={scan}
      />
      {side === 'PACK' ? <Bench /> : <PickPanel />}
    </Page>
  );
}
