import { X509Certificate } from 'node:crypto';
import { once } from 'node:events';
import { statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { createServer } from 'node:tls';
import { afterEach, expect, onTestFinished, test } from 'vitest';
import { api } from '#shared/api/index.ts';
import { pairingCode } from '#shared/pairing.ts';
import { ownCertificate } from '#server/sharing/certificate.ts';
import { followNews } from '../../main/news.ts';
import { remoteServer } from '../../main/server-link.ts';
import { fingerprintOf } from '../../main/site/fingerprint.ts';
import { caller, refusal, signedIn } from '../support/caller.ts';
import { freePort } from '../support/network.ts';
import { scratchFolder } from '../support/scratch.ts';
import { testServer } from '../support/server.ts';

const server = await testServer();
const tls = await ownCertificate(server.location.folder);
const fingerprint = fingerprintOf(new X509Certificate(tls.cert));
const port = await freePort();
afterEach(() => server.share());

const shareAt = (host) => server.share({ host, port, tls });

async function workstation(hosts = ['127.0.0.1']) {
  const link = remoteServer(pairingCode({ hosts, port, fingerprint }));
  onTestFinished(link.stop);
  const address = await link.url();
  return { link, url: () => address };
}

function newFolder() {
  const folder = scratchFolder();
  onTestFinished(folder.remove);
  return folder.path;
}

test('a workstation is answered only while the warehouse is shared, and its open line does not hold that up', async () => {
  const { url, link } = await workstation();
  expect(await refusal(signedIn(url))).toMatchObject({ code: 'no_answer' });
  await shareAt('127.0.0.1');
  const admin = await signedIn(url);
  const reach = [];
  const listening = new AbortController();
  onTestFinished(() => listening.abort());
  void followNews({
    server: link,
    session: admin.session,
    signal: listening.signal,
    onNews() {},
    onReach: (isInReach) => reach.push(isInReach),
  });
  await expect.poll(() => reach, { timeout: 30_000 }).toEqual([true]);

  await server.share();
  expect(await refusal(admin(api.auth.validate, {}))).toMatchObject({ code: 'no_answer' });
  expect((await server.admin(api.auth.validate, {})).data.role).toBe('admin');
});

test('the key lasts and is private, and a damaged one is never replaced', async () => {
  const again = await ownCertificate(server.location.folder);
  expect(fingerprintOf(new X509Certificate(again.cert))).toBe(fingerprint);
  expect(statSync(join(server.location.folder, 'sharing-key.pem')).mode & 0o077).toBe(0);

  const folder = newFolder();
  writeFileSync(join(folder, 'sharing-key.pem'), 'half a key');
  await expect(ownCertificate(folder)).rejects.toThrow('sharing-key.pem is damaged');
});

// Only Linux gives the whole of 127.0.0.0/8 to loopback.
test.runIf(process.platform === 'linux')(
  'the warehouse is followed to a new address, and whoever takes its old one is sent nothing',
  async () => {
    const { url } = await workstation(['127.0.0.1', '127.0.0.2']);
    await shareAt('127.0.0.1');
    const admin = await signedIn(url);
    await server.share();

    let received = 0;
    const stranger = createServer(await ownCertificate(newFolder()), (socket) =>
      socket.on('data', ({ length }) => (received += length)).on('error', () => {}),
    );
    await once(stranger.listen(port, '127.0.0.1'), 'listening');
    onTestFinished(() => once(stranger.close(), 'close').then(() => undefined));
    await expect(shareAt('127.0.0.1')).rejects.toThrow(`is using port ${port}`);
    await expect
      .poll(() => refusal(admin(api.auth.validate, {})), { timeout: 30_000 })
      .toMatchObject({ code: 'wrong_key' });

    await shareAt('127.0.0.2');
    expect((await admin(api.auth.validate, {})).data.role).toBe('admin');
    expect(received).toBe(0);
  },
);

test('the portal, and links to it, are not shared', async () => {
  await shareAt('127.0.0.1');
  const { url } = await workstation();
  const admin = await signedIn(url);
  for (const call of [
    () => admin(api.users.magicLogin, { id: 1 }),
    () => admin(api.users.invite, { id: 1 }),
    () => caller(url)(api.portal.session.signIn, { email: 'a@example.com', password: 'x' }),
  ])
    expect(await refusal(call())).toMatchObject({ code: 'portal_not_shared' });
});
