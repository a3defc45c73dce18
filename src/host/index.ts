import { browserHost } from './browser-host.ts';
import { electronHost } from './electron-host.ts';

export const host = window.corewise ? electronHost(window.corewise) : browserHost();
