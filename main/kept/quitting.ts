import { app, dialog, type Event } from 'electron';
import type { OpenSite } from '../site/index.ts';
import { showWindow } from '../window.ts';
import type { WorkKeeper } from './work-keeper.ts';

const ANSWERS = ['Keep Packhouse open', 'Quit and lose them'];

/** The worker was told not to repeat a waiting scan, so none is dropped unasked. */
export function askBeforeLosingScans(keeper: WorkKeeper, { sharing }: OpenSite): void {
  let state: 'watching' | 'asking' | 'agreed' = 'watching';

  async function ask(message: string): Promise<void> {
    state = 'asking';
    const { response } = await dialog.showMessageBox({
      type: 'warning',
      title: 'Packhouse',
      message,
      detail: 'They count only when the server answers and that person is signed in here.',
      buttons: ANSWERS,
      // A scanner's Enter must not quit.
      defaultId: 0,
      cancelId: 0,
    });
    state = response === 0 ? 'watching' : 'agreed';
    if (state === 'agreed') app.quit();
    else showWindow();
  }

  function guard(event: Event): void {
    const atStake = keeper.atStake('scans');
    if (!atStake || state === 'agreed') return;
    event.preventDefault();
    if (state === 'watching') void ask(atStake);
  }

  app.on('before-quit', guard);
  app.on('browser-window-created', (_event, window) =>
    window.on('close', (event) => {
      const staysInTray = sharing && sharing.state.status !== 'off';
      if (!staysInTray) guard(event);
    }),
  );
}
