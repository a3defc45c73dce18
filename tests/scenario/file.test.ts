import { readFileSync } from 'node:fs';
import * as fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { loadScenario, readScenario, scenarioJsonSchema, writeScenario } from '#models';
import { migrated } from '#models/scenario/migrations.ts';
import { scenarioArbitrary } from '../support/arbitraries.ts';
import { hosts, pool, scenarioFile, vms } from '../support/builders.ts';

const minimal = () =>
  scenarioFile(pool({ name: 'VDI', hosts: [hosts(8, 'Xeon Gold 6130')], vms: [vms('vdi', 700, 2, 16)] }));
const text = JSON.stringify(minimal(), null, 2);
const errorsOf = (source) => readScenario(source).errors;

describe('a minimal file', () => {
  it('gets the defaults of the format, and writes those that must not shift', () => {
    expect(JSON.parse(writeScenario(readScenario(text).scenario)).pools[0]).toMatchObject({
      id: 'pool-1',
      spareHosts: 1,
      baseline: { htPolicy: 'shared', mitigations: [] },
      vms: [{ id: 'vms-1', referenceCpu: 'Xeon Gold 6130' }],
    });
  });

  it('keeps no spare for a single host', () => {
    expect(loadScenario(scenarioFile(pool())).scenario.pools[0].spareHosts).toBe(0);
  });

  it('is written with the same key order, whatever order it came in', () => {
    const reversed = (value) =>
      Array.isArray(value)
        ? value.map(reversed)
        : typeof value === 'object'
          ? Object.fromEntries(
              Object.entries(value)
                .toReversed()
                .map(([key, child]) => [key, reversed(child)]),
            )
          : value;
    expect(writeScenario(loadScenario(reversed(minimal())).scenario)).toBe(
      writeScenario(readScenario(text).scenario),
    );
  });
});

describe('a file edited by hand', () => {
  it.each([
    ['a byte-order mark', `\uFEFF${text}`],
    ['CRLF', text.replaceAll('\n', '\r\n')],
    ['comments', `// Ours\n${text.replace('"pools"', '/* the estate */ "pools"')}`],
    ['trailing commas', text.replaceAll(/(\n\s*[}\]])/g, ',$1')],
    ['quoted numbers', text.replaceAll(/: (\d+)/g, ': "$1"')],
    [
      'ids in capitals',
      text
        .replace('"kvm"', '"KVM"')
        .replace('"workload": "vdi"', '"workload": "Vdi"')
        .replace('corewise-s', 'Corewise-S'),
    ],
  ])('opens the same with %s', (_, variant) => {
    expect(variant).not.toBe(text);
    expect(readScenario(variant)).toEqual(readScenario(text));
  });

  it('warns of an unknown field, suggests the right one, and keeps it', () => {
    const { scenario, warnings } = readScenario(text.replace('"platform"', '"spareHost": 3, "platform"'));
    expect(warnings).toEqual([
      expect.stringMatching(/^pools\[0\]\.spareHost in "VDI".*Did you mean "spareHosts"\?/),
    ]);
    expect(JSON.parse(writeScenario(scenario)).pools[0]).toMatchObject({ spareHost: 3, spareHosts: 1 });
  });
});

describe('a bad file', () => {
  it('gets every error at once, each with its field, cause and fix', () => {
    const bad = text
      .replace('"kvm"', '"kvn"')
      .replace('"count": 8', '"count": -1')
      .replace('6130', '613O')
      .replace('"vcpus": 2,', '');
    expect(errorsOf(bad)).toEqual([
      expect.stringMatching(/^pools\[0\]\.platform in "VDI" is "kvn".*Did you mean "kvm"\?$/),
      expect.stringMatching(/^pools\[0\]\.hosts\[0\]\.count .* is -1\. It must be a whole number from 1 to/),
      expect.stringMatching(/hosts\[0\]\.cpu .*not in the CPU catalog\. Did you mean "Xeon Gold 613/),
      expect.stringMatching(/vms\[0\]\.vcpus .* is missing/),
    ]);
  });

  it.each([
    ['nothing', ' ', /is empty/],
    [
      'a missing comma',
      text.replace('"version": 1,', '"version": 1'),
      /^Line 4, column 3: .*comma is missing/,
    ],
    ['a cut-off end', text.slice(0, -2), /cut off/],
    [
      'a repeated field',
      text.replace('"count": 8', '"count": 8, "count": 9'),
      /^Line \d+.*"count" is given twice/,
    ],
    ['other JSON', '{"items": []}', /not a Corewise scenario/],
    ['a newer format', text.replace('"version": 1', '"version": 7'), /format version 7/],
    ['no version', text.replace('"version": 1,', ''), /"version" must be/],
    ['an ambiguous number', text.replace('"count": 700', '"count": "1.000"'), /count .*without quotes/],
    ['deep nesting', '['.repeat(1e6), /nested more than 64/],
    [
      'too many pools',
      JSON.stringify(scenarioFile(...Array.from({ length: 2001 }, () => pool()))),
      /at most 2000/,
    ],
    [
      'pools nested too deep',
      JSON.stringify(
        scenarioFile(
          ...Array.from({ length: 9 }, (_, level) =>
            pool({ id: `p${level}`, runsOn: level > 0 ? `p${level - 1}` : undefined }),
          ),
        ),
      ),
      /more than 8 pools/,
    ],
    [
      'a nesting loop',
      JSON.stringify(scenarioFile(pool({ id: 'a', runsOn: 'b' }), pool({ id: 'b', runsOn: 'a' }))),
      /makes a loop/,
    ],
    [
      'a logo to fetch',
      JSON.stringify({ ...minimal(), report: { logo: 'https://example.com/a.png' } }),
      /report\.logo.*data: URL/,
    ],
  ])('is refused for %s', (_, source, message) => {
    expect(errorsOf(source)[0]).toMatch(message);
  });
});

describe('fuzzing', () => {
  const seeded = { seed: 7, numRuns: 400 };
  function expectAnAnswer(result) {
    const isSound = result.ok
      ? readScenario(writeScenario(result.scenario)).ok
      : result.errors.some((error) => /\w+ .*[.?]$/s.test(error));
    expect(isSound).toBe(true);
  }

  it('answers any splice of the text', () => {
    const splices = fc.array(
      fc.tuple(
        fc.nat(),
        fc.nat(12),
        fc.oneof(fc.string({ unit: 'binary', maxLength: 4 }), fc.json({ maxDepth: 1 })),
      ),
      { minLength: 1, maxLength: 3 },
    );
    const spliced = (source, [at, length, insert]) =>
      source.slice(0, at % source.length) + insert + source.slice((at % source.length) + length);
    fc.assert(
      fc.property(splices, (edits) => expectAnAnswer(readScenario(edits.reduce(spliced, text)))),
      seeded,
    );
  });

  it('answers any value in any field', () => {
    const slots = (value) =>
      value && typeof value === 'object'
        ? Object.keys(value).flatMap((key) => [[value, key], ...slots(value[key])])
        : [];
    const odd = fc.constantFrom('__proto__', 'constructor', '', 1e308, -0, null, [], { toString: 1 }, [
      { toString: 1 },
    ]);
    fc.assert(
      fc.property(
        scenarioArbitrary,
        fc.nat(),
        fc.oneof(odd, fc.jsonValue({ maxDepth: 2 })),
        (file, index, value) => {
          const copy = JSON.parse(JSON.stringify(file));
          const [parent, key] = slots(copy)[index % slots(copy).length];
          parent[key] = value;
          expectAnAnswer(readScenario(JSON.stringify(copy)));
        },
      ),
      seeded,
    );
  });
});

describe('format versions', () => {
  it('opens the frozen version 1 sample whole', () => {
    const frozen = readFileSync(new URL('../fixtures/version-1.corewise.json', import.meta.url), 'utf8');
    const { scenario, warnings } = readScenario(frozen);
    expect(warnings).toEqual([]);
    expect(JSON.parse(writeScenario(scenario))).toEqual(JSON.parse(frozen));
  });

  it('takes a file through the migrations after its own version, in order', () => {
    const steps = ['to 2', 'to 3', 'to 4'].map((step) => (file) => ({
      ...file,
      steps: [...file.steps, step],
    }));
    expect(migrated({ version: 2, steps: [] }, 2, steps)).toEqual({ version: 4, steps: ['to 3', 'to 4'] });
  });

  it('publishes the current JSON Schema; `npm run schema` rewrites it', () => {
    const published = JSON.parse(
      readFileSync(new URL('../../public/scenario.schema.json', import.meta.url), 'utf8'),
    );
    expect(published).toEqual(scenarioJsonSchema());
    expect(published.required).toEqual(['format', 'version', 'name', 'pools']);
  });
});
