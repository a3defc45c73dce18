declare module 'saxen' {
  export function decode(text: string): string;

  export class Parser {
    on(event: 'openTag', listener: (name: string, attributes: () => Record<string, string>) => void): this;
    on(event: 'error', listener: () => void): this;
    parse(xml: string): void;
  }
}
