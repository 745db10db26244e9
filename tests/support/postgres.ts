import type { TestProject } from 'vitest/node';
import { startCluster } from './postgres-cluster.ts';

export default async function setUp(project: TestProject) {
  const cluster = await startCluster();
  project.provide('postgresUrl', cluster.url);
  return cluster.stop;
}
