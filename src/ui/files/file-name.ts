/** A name that every file system accepts. */
export const fileStem = (name: string): string =>
  name
    .replace(/[\\/:*?"<>|\p{Cc}]+/gu, ' ')
    .replace(/\s+/g, ' ')
    .slice(0, 60)
    .replace(/^[ .]+|[ .]+$/g, '') || 'Scenario';
