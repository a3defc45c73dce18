import { Zip, ZipDeflate, strToU8 } from 'fflate';

const MAIN = 'http://schemas.openxmlformats.org/spreadsheetml/2006/main';
const LINKS = 'http://schemas.openxmlformats.org/officeDocument/2006/relationships';
const PACKAGE = 'http://schemas.openxmlformats.org/package/2006';
const TYPE = 'application/vnd.openxmlformats-officedocument.spreadsheetml';
const BATCH_CHARACTERS = 2 ** 20;

const escaped = (text) => text.replace(/[&<>"]/g, (sign) => `&#${sign.charCodeAt(0)};`);
const letters = (index) =>
  (index < 26 ? '' : letters(Math.floor(index / 26) - 1)) + String.fromCharCode(65 + (index % 26));

/** A zip of texts, bytes or generators of text, streamed so that a large sheet is never whole in memory. */
export function zipOf(files) {
  const chunks = [];
  const zip = new Zip((_, chunk) => chunks.push(chunk));
  for (const [path, content] of Object.entries(files)) {
    const entry = new ZipDeflate(path, { level: 3 });
    zip.add(entry);
    let batch = '';
    if (content instanceof Uint8Array) entry.push(content);
    else {
      for (const text of typeof content === 'string' ? [content] : content) {
        batch += text;
        if (batch.length < BATCH_CHARACTERS) continue;
        entry.push(strToU8(batch));
        batch = '';
      }
    }
    entry.push(strToU8(batch), true);
  }
  zip.end();
  return new Uint8Array(Buffer.concat(chunks));
}

/** An .xlsx file. A sheet is its rows, or the XML of the whole worksheet. `parts` adds or replaces parts. */
export function workbookOf(sheets, parts = {}) {
  const strings = new Map();

  function cellXml(value, at) {
    if (value === undefined || value === '') return '';
    if (typeof value === 'number') return `<c r="${at}"><v>${value}</v></c>`;
    if (typeof value === 'boolean') return `<c r="${at}" t="b"><v>${Number(value)}</v></c>`;
    if (!strings.has(value)) strings.set(value, strings.size);
    return `<c r="${at}" t="s"><v>${strings.get(value)}</v></c>`;
  }

  function* sheetXml(rows) {
    yield `<worksheet xmlns="${MAIN}"><sheetData>`;
    let number = 0;
    for (const row of rows) {
      number++;
      yield `<row r="${number}">${row.map((value, index) => cellXml(value, `${letters(index)}${number}`)).join('')}</row>`;
    }
    yield '</sheetData></worksheet>';
  }

  function* stringsXml() {
    yield `<sst xmlns="${MAIN}">`;
    for (const text of strings.keys()) yield `<si><t>${escaped(text)}</t></si>`;
    yield '</sst>';
  }

  const tabs = Object.entries(sheets).map(([name, rows], index) => ({
    name,
    rows,
    id: index + 1,
    path: `worksheets/sheet${index + 1}.xml`,
  }));
  const each = (xmlOf) => tabs.map(xmlOf).join('');
  const link = (id, type, target) => `<Relationship Id="r${id}" Type="${LINKS}/${type}" Target="${target}"/>`;
  const links = (xml) => `<Relationships xmlns="${PACKAGE}/relationships">${xml}</Relationships>`;
  const type = (path, kind) => `<Override PartName="/xl/${path}" ContentType="${TYPE}.${kind}+xml"/>`;
  return zipOf({
    '[Content_Types].xml': `<Types xmlns="${PACKAGE}/content-types">${type('workbook.xml', 'sheet.main')}${type('sharedStrings.xml', 'sharedStrings')}${each(({ path }) => type(path, 'worksheet'))}</Types>`,
    '_rels/.rels': links(link(1, 'officeDocument', 'xl/workbook.xml')),
    'xl/workbook.xml': `<workbook xmlns="${MAIN}" xmlns:r="${LINKS}"><sheets>${each(({ name, id }) => `<sheet name="${escaped(name)}" sheetId="${id}" r:id="r${id}"/>`)}</sheets></workbook>`,
    'xl/_rels/workbook.xml.rels': links(
      each(({ id, path }) => link(id, 'worksheet', path)) +
        link('s', 'sharedStrings', 'sharedStrings.xml') +
        link('t', 'styles', 'styles.xml'),
    ),
    ...Object.fromEntries(
      tabs.map(({ path, rows }) => [`xl/${path}`, typeof rows === 'string' ? rows : sheetXml(rows)]),
    ),
    'xl/sharedStrings.xml': stringsXml(),
    'xl/styles.xml': `<styleSheet xmlns="${MAIN}"/>`,
    ...parts,
  });
}
