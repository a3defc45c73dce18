/** Shared by Electron and Chrome, so that both give the same pages. Margins come from the report's stylesheet. */
export const PDF_OPTIONS = {
  printBackground: true,
  displayHeaderFooter: true,
  headerTemplate: '<span></span>',
  footerTemplate: `<div style="box-sizing: border-box; width: 100%; padding: 0 12mm 4mm; display: flex; justify-content: space-between; gap: 8mm; font: 8px sans-serif; color: #5b6572">
    <span class="title" style="flex: 1; width: 0; overflow: hidden; white-space: nowrap; text-overflow: ellipsis"></span>
    <span style="white-space: nowrap">Page <span class="pageNumber"></span> of <span class="totalPages"></span></span>
  </div>`,
};

export const REPORT_PAGE = '/report.html';
export const REPORT_TIMEOUT_MS = 120_000;
