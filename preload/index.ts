import { contextBridge, ipcRenderer } from 'electron';
import type { Bridge, Session, Wire } from '#shared/ipc.ts';

const bridge: Bridge = {
  invoke: (channel, request) =>
    ipcRenderer.invoke('packhouse:request' satisfies Wire, channel, request),
  onSession(listener) {
    ipcRenderer.on('packhouse:session' satisfies Wire, (_event, session: Session) =>
      listener(session),
    );
  },
};

contextBridge.exposeInMainWorld('packhouse', bridge);
