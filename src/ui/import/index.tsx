export function startImport(_files?: File[]): void {}

export const ImportFlow = () => null;
