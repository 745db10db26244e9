import { contextBridge, ipcRenderer } from 'electron';
import type { Changes } from '#shared/contract/endpoint.ts';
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
  onNews(listener) {
    ipcRenderer.on('packhouse:news' satisfies Wire, (_event, changes: Changes) =>
      listener(changes),
    );
  },
  onReach(listener) {
    ipcRenderer.on('packhouse:reach' satisfies Wire, (_event, isInReach: boolean) =>
      listener(isInReach),
    );
  },
  onPrintJobs(listener) {
    ipcRenderer.on('packhouse:print-jobs' satisfies Wire, (_event, jobs: PrintJob[]) =>
      listener(jobs),
    );
  },
};

contextBridge.exposeInMainWorld('packhouse', bridge);
