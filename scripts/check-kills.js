// The long version of the test that kills the app while it saves.
import { installAndBuild, runPlaywright } from './prepare.js';

installAndBuild();
runPlaywright('electron', ['shell-kill'], { COREWISE_KILLS: '100' });
