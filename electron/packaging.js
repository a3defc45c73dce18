const scenarioFiles = (ext) => ({
  ext,
  name: 'Corewise scenario',
  mimeType: 'application/x-corewise-scenario',
});

export default {
  appId: 'app.corewise.desktop',
  icon: 'public/icon.png',
  directories: { output: 'release' },
  // Everything that the app runs is bundled.
  files: ['dist/electron', 'dist/ui', '!node_modules'],
  npmRebuild: false,

  electronFuses: {
    runAsNode: false,
    enableNodeOptionsEnvironmentVariable: false,
    enableNodeCliInspectArguments: false,
    grantFileProtocolExtraPrivileges: false,
    onlyLoadAppFromAsar: true,
    enableEmbeddedAsarIntegrityValidation: true,
    resetAdHocDarwinSignature: true,
  },

  // Windows and macOS go by a name's last extension alone, and Corewise must not claim every .json file.
  fileAssociations: [scenarioFiles('corewise')],
  win: { target: 'nsis' },
  // Only an install for all users registers file associations.
  nsis: { perMachine: true },
  mac: {
    target: 'dmg',
    category: 'public.app-category.business',
    fileAssociations: [{ ext: 'json', name: 'JSON file', rank: 'Alternate' }],
  },
  linux: {
    target: 'AppImage',
    category: 'Office',
    executableName: 'corewise',
    fileAssociations: [scenarioFiles('corewise.json')],
  },
};
