// The least that an Electron app can be: one window, with a slider that updates one number.
const path = require('node:path');
const { BrowserWindow, app } = require('electron');

void app
  .whenReady()
  .then(() =>
    new BrowserWindow({ width: 1280, height: 800, useContentSize: true }).loadFile(
      path.join(__dirname, 'index.html'),
    ),
  );
