import { contextBridge, ipcRenderer } from 'electron';
import { measureInput } from '#shared/contract/limits.ts';
import type { Bridge, Wire } from '#shared/ipc.ts';

const bridge: Bridge = {
  async invoke(channel, request) {
    // Main checks too, but by then it holds the whole message.
    const { excess } = measureInput([channel, request]);
    if (excess)
      return {
        ok: false,
        failure: { status: 413, code: 'too_large', message: excess, errors: {} },
      };
    return ipcRenderer.invoke('packhouse:request' satisfies Wire, channel, request);
  },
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
