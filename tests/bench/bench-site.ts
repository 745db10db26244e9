import { ADMIN, cliOrThrow } from '../support/cli.ts';
import { createDatabase, startCluster } from '../support/postgres-cluster.ts';
import { scratchFolder } from '../support/scratch.ts';
import { foldersIn } from '../support/desktop.ts';

export interface BenchOptions {
  size?: number;
  postgres?: boolean;
}

/** Runs `work` on a new database that holds an admin and a sample of this many orders. */
export async function withSample(
  orders: number,
  { postgres }: BenchOptions,
  work: (args: string[], home: string) => Promise<void>,
) {
  const home = scratchFolder();
  const cluster = postgres ? await startCluster() : undefined;
  try {
    const args = cluster
      ? ['--database-url', await createDatabase(cluster.url)]
      : ['--data', foldersIn(home.path).data];
    await cliOrThrow(['create-admin', '--email', ADMIN.email, ...args]);
    await cliOrThrow(['sample', '--orders', String(orders), ...args]);
    await work(args, home.path);
  } finally {
    cluster?.stop();
    home.remove();
  }
}

export function scansFor({ lines }) {
  return lines.flatMap((line) => Array.from({ length: line.quantity }, () => line.barcode));
}
