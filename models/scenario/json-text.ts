import { parse, printParseErrorCode, visit, type ParseError } from 'jsonc-parser';
import { MAX_NESTING } from './bounds.ts';
import type { Path } from './types.ts';

const OPTIONS = { allowTrailingComma: true };

const SYNTAX_CAUSES: Record<string, string> = {
  InvalidSymbol:
    'there is a word or symbol that JSON does not allow here; names and text need straight double quotes',
  InvalidNumberFormat: 'a number is malformed',
  PropertyNameExpected: 'a field name in double quotes is expected',
  ValueExpected: 'a value is expected',
  ColonExpected: 'a colon is missing',
  CommaExpected: 'a comma is missing',
  CloseBraceExpected: 'a closing } is missing; the file may be cut off',
  CloseBracketExpected: 'a closing ] is missing; the file may be cut off',
  EndOfFileExpected: 'there is more text after the scenario',
  UnexpectedEndOfString: 'a closing quote is missing',
  InvalidEscapeCharacter: 'a backslash must be written twice',
};

function placeOf(text: string, offset: number): string {
  const before = text.slice(0, offset).split(/\r\n|\r|\n/);
  return `Line ${before.length}, column ${(before.at(-1)?.length ?? 0) + 1}`;
}

/** Finds what `parse` would pass over or overflow on. */
function structureError(text: string): string | null {
  const open: Set<string>[] = [];
  let repeated: string | null = null;
  const begin = () => {
    if (open.push(new Set()) > MAX_NESTING) throw new RangeError('Too deep');
  };
  const end = () => void open.pop();
  const onObjectProperty = (key: string, offset: number) => {
    if (open.at(-1)?.has(key)) repeated ??= `${placeOf(text, offset)}: "${key}" is given twice. Remove one.`;
    open.at(-1)?.add(key);
  };
  try {
    visit(
      text,
      { onObjectBegin: begin, onArrayBegin: begin, onObjectEnd: end, onArrayEnd: end, onObjectProperty },
      OPTIONS,
    );
  } catch {
    return `The file is nested more than ${MAX_NESTING} levels deep, which no scenario is.`;
  }
  return repeated;
}

/** Reads JSON as people edit it, with comments and trailing commas. */
export function parseJsonText(text: string): { value: unknown } | { error: string } {
  if (text.trim() === '') return { error: 'The file is empty.' };
  const error = structureError(text);
  if (error) return { error };
  const errors: ParseError[] = [];
  const value: unknown = parse(text, errors, OPTIONS);
  const [first] = errors;
  if (!first) return { value };
  const cause = SYNTAX_CAUSES[printParseErrorCode(first.error)] ?? 'the text cannot be read';
  return { error: `${placeOf(text, first.offset)}: not valid JSON, because ${cause}.` };
}

export const formatPath = (path: Path): string =>
  path
    .map((key) => (typeof key === 'number' ? `[${key}]` : `.${String(key)}`))
    .join('')
    .replace(/^\./, '');
