import { describe, expect, it } from 'vitest';
import { sizeScenario } from '#models';
import { node, pod, requesting } from './exports.ts';
import { imported, inventoryOf, totalsOf } from './support.ts';

const nodes = {
  kind: 'NodeList',
  items: ['n1', 'n2'].map((name) => node(name, '8', { cpu: '7800m', memory: '16287804Ki' })),
};
const pods = {
  items: [
    pod('web', { containers: [requesting('250m', '256Mi'), requesting('0.25', '268435456')] }),
    pod('agent', { containers: [requesting('100m', '64Mi')] }),
    pod('best-effort', { containers: [{}] }),
    pod('done', { containers: [requesting('4', '1Gi')] }, 'Succeeded'),
    pod('crashed', { containers: [requesting('4', '1Gi')] }, 'Failed'),
  ],
};
const requestOf = async (spec) =>
  (await inventoryOf({ 'pods.json': { items: [pod('p', spec)] } })).vms[0].vcpus;

describe('Kubernetes lists', () => {
  it('give one pool with the requests of the pods that have not finished', async () => {
    const review = await imported({ 'pods.json': pods, 'nodes.json': nodes });
    expect(totalsOf(review)).toEqual({ hosts: 2, cores: 8, vms: 3, vcpus: 0.6, memoryMiB: 576 });
    expect(review.leftOut).toMatchObject([{ reason: 'finished', count: 2 }]);
    expect(review.asks.cpu).toBe(true);
  });

  it('admit what the nodes call allocatable: 7.8 CPUs with one of two out', async () => {
    const { scenario } = await imported({ 'pods.json': pods, 'nodes.json': nodes });
    expect(sizeScenario(scenario).pools[0].baseline.schedulableCpus).toBeCloseTo(7.8, 6);
  });

  it('read memory in thousandths of a byte', async () => {
    const { hosts } = await inventoryOf({
      'nodes.json': { items: [node('n', '4', { memory: '15961844721600m' })] },
    });
    expect(hosts[0].memoryMiB / 1024).toBeCloseTo(14.87, 2);
  });

  it('count the larger of the containers and the largest init container', async () => {
    const containers = [requesting('1'), requesting('1')];
    expect(await requestOf({ containers, initContainers: [requesting('3'), requesting('1')] })).toBe(3);
    expect(await requestOf({ containers, initContainers: [requesting('1.5'), requesting('1.5')] })).toBe(2);
  });

  it('add a restartable init container to whatever runs after it', async () => {
    const sidecar = requesting('0.5', '1Mi', { restartPolicy: 'Always' });
    expect(await requestOf({ containers: [requesting('2')], initContainers: [sidecar] })).toBe(2.5);
    expect(
      await requestOf({ containers: [requesting('2')], initContainers: [sidecar, requesting('3')] }),
    ).toBe(3.5);
  });

  it.each([
    ['8', { sockets: 1, cpu: { generation: 'skylake', cores: 4, threadsPerCore: 2, ghz: 2.1 } }],
    ['64', { sockets: 2, cpu: 'Xeon Gold 6130' }],
  ])('keep the %s threads of a node when the CPU is supplied', async (threads, shape) => {
    const { scenario } = await imported(
      { 'n.json': { items: [node('n', threads, { memory: '64Gi' })] } },
      { cpu: 'Xeon Gold 6130' },
    );
    expect(scenario.pools[0].hosts).toMatchObject([shape]);
  });

  it('count each thread as a core when SMT is off today', async () => {
    expect(totalsOf(await imported({ 'nodes.json': nodes }, { htPolicy: 'off' })).cores).toBe(16);
  });

  it('keep two clusters apart', async () => {
    const { scenario } = await imported({
      'a.json': nodes,
      'b.json': { items: [node('m1', '4', { memory: '8Gi' })] },
      'b-pods.json': { items: [pod('p', { nodeName: 'm1', containers: [requesting('1', '1Gi')] })] },
    });
    expect(scenario.pools).toMatchObject([
      { name: 'Kubernetes #1', vms: [] },
      { name: 'Kubernetes #2', vms: [{ count: 1 }] },
    ]);
  });

  it('name a quantity that cannot be read', async () => {
    await expect(requestOf({ containers: [requesting('lots')] })).rejects.toThrow(
      'items[0].spec.containers[0].resources.requests.cpu of "p": must be a quantity',
    );
  });
});
