import { screen, type BrowserWindow, type BrowserWindowConstructorOptions } from 'electron';
import { prefer, preferences } from './preferences.ts';

/** Where the window was last, unless that screen has gone. */
export function lastPlace(): BrowserWindowConstructorOptions {
  const { window } = preferences();
  if (!window) return { width: 1280, height: 800, useContentSize: true };
  const { x, y, width, height } = window;
  const area = screen.getDisplayMatching({ x, y, width, height }).workArea;
  const isInReach = x + width > area.x && x < area.x + area.width && y >= area.y && y < area.y + area.height;
  return isInReach ? { x, y, width, height } : { width, height };
}

export function keepPlace(window: BrowserWindow): void {
  if (preferences().window?.isMaximized) window.maximize();
  window.on('close', () =>
    prefer({ window: { ...window.getNormalBounds(), isMaximized: window.isMaximized() } }),
  );
}
