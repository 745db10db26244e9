import type { ReactNode } from 'react';
import { useNavigate } from 'react-router-dom';
import { api } from '#shared/api/index.ts';
import { commandIn } from '#shared/rules/floor-commands.ts';
import { useRefusal } from '#renderer/data/session.ts';
import { paths } from '#renderer/ui/paths.ts';
import { play } from '#renderer/ui/sounds.ts';
import { useStrayScans } from '#renderer/ui/stray-scans.ts';

function pathFor(code: string): string | undefined {
  const command = commandIn(code);
  if (command === 'PICK') return paths.picking;
  return command === 'PACK' ? paths.packing : undefined;
}

/** Obeys PICK and PACK on the screen where sign-in lands, so that a shift starts with a scan. */
export function FloorShortcut(): ReactNode {
  const navigate = useNavigate();
  const mayWork = !useRefusal()(api.packing.open);
  useStrayScans({
    isWanted: (code) => mayWork && pathFor(code) !== undefined,
    onScan(code) {
      play('right');
      void navigate(pathFor(code) ?? paths.packing);
    },
  });
  return null;
}
