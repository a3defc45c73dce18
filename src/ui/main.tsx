import './theme.css';
import './controls/controls.css';
import { createRoot } from 'react-dom/client';
import { required } from '#models/collections.ts';
import { startSession } from './files/session.ts';
import { App } from './shell/App.tsx';
import { listenForCommands } from './shell/commands.ts';
import { followAtPauses } from './store/paced.ts';
import { keepResultsCurrent } from './store/results.ts';

keepResultsCurrent();
followAtPauses();
await startSession();
listenForCommands();
createRoot(required(document.getElementById('root'), 'root element')).render(<App />);
