import { contextBridge, ipcRenderer } from 'electron';
import type { Bridge, Wire } from '#shared/ipc.ts';

const bridge: Bridge = {
  invoke: (channel, request) =>
    ipcRenderer.invoke('packhouse:request' satisfies Wire, channel, request),
  on(topic, listener) {
    ipcRenderer.on(
      'packhouse:push' satisfies Wire,
      (_event, pushed: string, news: Parameters<typeof listener>[0]) => {
        if (pushed === topic) listener(news);
      },
    );
  },
};

contextBridge.exposeInMainWorld('packhouse', bridge);
