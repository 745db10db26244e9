import type { TestProject } from 'vitest/node';
import { startCluster } from './postgres-cluster.ts';

export default async function setUp(project: TestProject) {
  // No test kills PostgreSQL itself. Statistics that arrive at a random moment would change plans from run to run.
  const cluster = await startCluster(['fsync=off', 'autovacuum=off']);
  project.provide('postgresUrl', cluster.url);
  return cluster.stop;
}
