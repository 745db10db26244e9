import { join } from 'node:path';
import { app, BrowserWindow } from 'electron';

app.setPath('userData', join(import.meta.dirname, 'data'));
void app.whenReady().then(() => {
  const window = new BrowserWindow({ width: 1366, height: 768, useContentSize: true });
  return window.loadFile(join(import.meta.dirname, 'index.html'));
});
