import { contextBridge, ipcRenderer } from 'electron';
import type { Bridge, Session, Wire } from '#shared/ipc.ts';
import type { PrintJob } from '#shared/printing.ts';

const bridge: Bridge = {
  invoke: (channel, request) =>
    ipcRenderer.invoke('packhouse:request' satisfies Wire, channel, request),
  onSession(listener) {
    ipcRenderer.on('packhouse:session' satisfies Wire, (_event, session: Session) =>
      listener(session),
    );
  },
  onPrintJobs(listener) {
    ipcRenderer.on('packhouse:print-jobs' satisfies Wire, (_event, jobs: PrintJob[]) =>
      listener(jobs),
    );
  },
};

contextBridge.exposeInMainWorld('packhouse', bridge);
