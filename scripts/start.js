import { join } from 'node:path';
import { ROOT, installAndBuild, run } from './prepare.js';

installAndBuild();
// npm runs scripts in the package's folder, but a file is named from where the user stood.
run(process.execPath, [join(ROOT, 'dist/cli/corewise.js'), ...process.argv.slice(2)], {
  cwd: process.env.INIT_CWD ?? ROOT,
});
