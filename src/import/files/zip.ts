import { decodeText } from '../../host/decode.ts';
import type { InputFile } from '../inventory.ts';
import { ImportProblem, damaged, encrypted } from '../problem.ts';

export interface ZipEntry {
  archive: string;
  path: string;
  /** Unpacked, as declared; reading stops if the data runs past it. */
  size: number;
  crc: number;
  isDeflated: boolean;
  data: Uint8Array<ArrayBuffer>;
}

const SIGNATURE = { end: 0x06054b50, end64Locator: 0x07064b50, entry: 0x02014b50 };
const METHOD = { stored: 0, deflated: 8 };
const IN_ZIP64_FIELD = 0xffffffff;
const LONGEST_END_RECORD = 22 + 0xffff;

function directoryOf({ name, bytes }: InputFile): ZipEntry[] {
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  const u16 = (at: number) => view.getUint16(at, true);
  const u32 = (at: number) => view.getUint32(at, true);
  const u64 = (at: number) => Number(view.getBigUint64(at, true));

  let end = bytes.length - 22;
  while (u32(end) !== SIGNATURE.end) if (bytes.length - --end > LONGEST_END_RECORD) throw damaged(name);
  const end64 = end >= 20 && u32(end - 20) === SIGNATURE.end64Locator ? u64(end - 12) : null;
  const count = end64 === null ? u16(end + 10) : u64(end64 + 32);

  const entries: ZipEntry[] = [];
  for (let at = end64 === null ? u32(end + 16) : u64(end64 + 48); entries.length < count;) {
    if (u32(at) !== SIGNATURE.entry) throw damaged(name);
    if (u16(at + 8) & 1) throw encrypted(name);
    const method = u16(at + 10);
    if (method !== METHOD.stored && method !== METHOD.deflated)
      throw new ImportProblem(
        `${name} uses a compression other than Deflate. Unzip it, and import its files.`,
      );
    const extras = at + 46 + u16(at + 28);
    const extrasEnd = extras + u16(at + 30);
    let zip64 = extras;
    while (zip64 < extrasEnd && u16(zip64) !== 1) zip64 += 4 + u16(zip64 + 2);
    const widened = (value: number) => (value === IN_ZIP64_FIELD ? u64((zip64 += 8) - 4) : value);
    const [size, packedSize, header] = [widened(u32(at + 24)), widened(u32(at + 20)), widened(u32(at + 42))];
    const start = header + 30 + u16(header + 26) + u16(header + 28);
    entries.push({
      archive: name,
      path: decodeText(bytes.subarray(at + 46, extras)).replaceAll('\\', '/'),
      size,
      crc: u32(at + 16),
      isDeflated: method === METHOD.deflated,
      data: bytes.subarray(start, start + packedSize),
    });
    at = extrasEnd + u16(at + 32);
  }
  return entries;
}

/** Reads the directory alone, so that an entry which is not needed is never unpacked. */
export function zipEntries(file: InputFile): ZipEntry[] {
  try {
    return directoryOf(file);
  } catch (error) {
    throw error instanceof RangeError ? damaged(file.name) : error;
  }
}

const SLICE_BYTES = 2 ** 15;
const GZIP_HEADER = new Uint8Array([0x1f, 0x8b, 8, 0, 0, 0, 0, 0, 0, 0]);

function* slicesOf(data: Uint8Array<ArrayBuffer>) {
  for (let at = 0; at < data.length; at += SLICE_BYTES) yield data.subarray(at, at + SLICE_BYTES);
}

/** Framed as gzip, the platform's own inflater also verifies the checksum. */
function inflated({ data, crc, size }: ZipEntry): ReadableStream<Uint8Array> {
  const trailer = new Uint8Array(Uint32Array.of(crc, size).buffer);
  const slices = [GZIP_HEADER, ...slicesOf(data), trailer].values();
  return new ReadableStream<BufferSource>({
    pull(controller) {
      const { value } = slices.next();
      if (value) controller.enqueue(value);
      else controller.close();
    },
  }).pipeThrough(new DecompressionStream('gzip'));
}

export async function* unpackedChunks(entry: ZipEntry): AsyncGenerator<Uint8Array> {
  if (!entry.isDeflated) {
    if (entry.data.length !== entry.size) throw damaged(entry.archive);
    return yield* slicesOf(entry.data);
  }
  const reader = inflated(entry).getReader();
  try {
    for (let left = entry.size; ;) {
      const { value } = await reader.read().catch(() => Promise.reject(damaged(entry.archive)));
      if (!value) return;
      if ((left -= value.length) < 0) throw damaged(entry.archive);
      yield value;
    }
  } finally {
    // A stream that has failed rejects again, with the cause that was thrown above.
    await reader.cancel().catch(() => undefined);
  }
}

export async function unpacked(entry: ZipEntry): Promise<Uint8Array<ArrayBuffer>> {
  const bytes = new Uint8Array(entry.size);
  let at = 0;
  for await (const chunk of unpackedChunks(entry)) {
    bytes.set(chunk, at);
    at += chunk.length;
  }
  return bytes;
}
